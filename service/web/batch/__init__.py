"""The server's side of `/spectra`. The batch lives in the browser, which sends parts of it here."""
