"""The batch that /spectra, /score and /identify share. `service.tools.batch` defines it."""
