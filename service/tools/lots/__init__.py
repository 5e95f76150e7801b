"""The cellar's lots. Pages and commands call these with a connection and the name of who asks.

- `adding`: measurements from files or a form, matched with their lots
- `edits`: new lots and events, corrections, deleting and its undoing, and recording a blend
- `requests`: the same for the page, from its forms' texts
- `views`: the list of lots and a lot's history, judged by the active model; `words` tells of them
- `export` and `report`: everything as a workbook, and one lot as a PDF
- `simulated`: a cellar for a visitor to look at
"""
