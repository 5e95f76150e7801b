"""The batch that /spectra, /score and /identify share. The browser holds it, the server never.

`document` is its stored form, which `saved` opens. `arrivals` adds files to it, `edits` and
`scan_edits` change it. `readings` reads, judges and exports its rows, through the `tool` of
`spectra`, `score` or `identify`.
"""
