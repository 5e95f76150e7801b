"""Results as files: any tool's table as CSV or Excel, and a client's report on colours as a PDF."""

FORMATS = {
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
}
