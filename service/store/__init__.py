"""What an installation keeps: its wines, model versions, jobs, history and sign-in.

`location`, `reader` and `packing` are quick to import. The other modules import SQLAlchemy, so
start-up and predictions leave them alone.
"""
