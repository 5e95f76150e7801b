"""The cellar's lots. Pages and commands call these with a connection and the name of who asks.

adding      measurements from files or a form, matched with their lots
edits       new lots and events, corrections, deleting and its undoing, and recording a blend
views       the list of lots and a lot's history, judged by the active model
export      everything as a workbook
simulated   a cellar for a visitor to look at
"""
