"""The one function behind each page, route and command.

Each tool has a reader and a function:

    scans = read_colours(sources)                   check(scans)                     -> Checked
    table = read_analyses(sources, choice)          score(table, equation)           -> Scored
    table = read_assays(sources, measurements)      identify(bundle, table, prices)  -> Identified
    tanks = read_tanks(sources, volumes, locks)     blend(tanks, question)           -> Blended
    trial = read_trial(sources)                     fine(trial, margin, litres)      -> Fined

A source is an `Upload`, a list of JSON samples, or the `Problem` of a file that could not be
opened. What a reader gives is not yet judged. It is columns (`Table`, `Scans`) with the refusals
under `problems`, and `ignored_columns`. Rows that were read earlier, such as a form's or a batch's,
become columns again through `Table.of` and `Scans.of`. Iterating over `Scans` gives each `Scan`.

A `Result` is columns of numbers, codes and messages. Words are made last, by one of these:

    result.json()         the reply of the route and of `--json`, in chunks
    result.table()        the `ResultTable` behind the command's table, a grid and the exports
    result.export(form)   a file, in chunks; `ReportOptions` may follow the form

`ResultTable.chunks` gives the cells by column key, first of the wines in their order and then of
the refusals. A page takes one wine as `checked[0]` or `scored[0]`, or reads the first row of
`identified.findings`.
"""
