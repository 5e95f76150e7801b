// The editable grid: a row a wine, or a row a scan. Its library loads when it is first needed.

const ID = "spectra-grid";
const element = (...parts) => React.createElement(...parts);
let library;

function load(address) {
  const script = Object.assign(document.createElement("script"), { src: address });
  return new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => {
      library = null;
      reject(new Error("The table could not be loaded. Check the connection and try again."));
    };
    document.head.append(script);
  });
}

export const preload = (settings) => (library ??= load(settings.grid));

/** Put a grid on the page. `on` has its three events: edit, choose and tick. */
export async function createGrid(settings, on) {
  await preload(settings);
  const dashGridOptions = {
    readOnlyEdit: true,
    singleClickEdit: true,
    stopEditingWhenCellsLoseFocus: true,
    animateRows: false,
    enableBrowserTooltips: true,
    rowHeight: 36,
    headerHeight: 38,
    rowSelection: { mode: "multiRow", selectAll: "filtered" },
    selectionColumnDef: { pinned: "left", width: 38, maxWidth: 38 },
    localeText: { noRowsToShow: "Nothing here", noMatchingRows: "No name matches" },
  };
  const props = { id: ID, getRowId: "params.data.key", dashGridOptions, style: { height: "100%" } };
  dash_clientside.set_props("spectra-grid-place", { children: { namespace: "dash_ag_grid", type: "AgGrid", props } });
  const api = await ready();
  api.addEventListener("cellEditRequest", ({ data, colDef, newValue }) => on.edit(data, colDef.field, newValue ?? ""));
  api.addEventListener("cellFocused", ({ rowIndex }) => {
    const row = rowIndex === null ? null : api.getDisplayedRowAtIndex(rowIndex);
    if (row) on.choose(row.data.wine);
  });
  // The grid gives a cell's drop-down list no name for screen readers.
  api.addEventListener("cellEditingStarted", ({ colDef }) => {
    document.querySelector(".ag-cell-inline-editing [role=combobox]")?.setAttribute("aria-label", colDef.headerName);
  });
  api.addEventListener("selectionChanged", () => on.tick());
  // The links in cells are not in the order of the Tab key, so Enter follows them.
  api.addEventListener("cellKeyDown", ({ event }) => event.key === "Enter" && event.target.querySelector("a")?.click());
  return api;
}

async function ready() {
  for (;;) {
    const api = await dash_ag_grid.getApiAsync(ID).catch(() => null);
    if (api && !api.isDestroyed()) return api;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

/** Show these rows, of wines or of scans. A cell being edited in an unchanged row is left alone. */
export function showRows(api, rows, settings, ofScans) {
  if (Boolean(api.getColumn("group")) !== ofScans || !api.getColumn("name")) {
    api.setGridOption("columnDefs", columns(settings, ofScans));
  }
  const changed = rows.filter((row) => (api.getRowNode(row.key)?.data ?? row) !== row);
  api.setGridOption("rowData", rows);
  api.refreshCells({ force: true, rowNodes: changed.map((row) => api.getRowNode(row.key)) });
}

function verdictCell({ data }) {
  const mark = element("i", { className: `mark ${data.verdict ?? ""}` });
  return element("span", { className: data.attention ? "verdict attention" : "verdict" }, mark, data.status);
}

function nameCell({ data }) {
  const swatch = element("span", { className: "swatch", style: { "--colour": data.swatch } });
  const count = data.ids.length > 1 && element("small", null, `×${data.ids.length}`);
  return element("span", { className: "named" }, swatch, element("span", null, data.name), count);
}

function checkCell({ data }) {
  if (data["L*"] === undefined || data.doubt) return null;
  const href = `/check?${new URLSearchParams({ L: data["L*"], a: data["a*"], b: data["b*"] })}`;
  return element("a", { href, target: "_blank", tabIndex: -1, "aria-label": `Check ${data.name}` }, "Check");
}

const yesOrNo = ({ value }) => ({ true: "yes", false: "no" })[value] ?? "";

const number = (field, places, headerName = field) => ({
  field,
  headerName,
  type: "rightAligned",
  width: Math.max(60, 28 + 7.5 * headerName.length),
  valueFormatter: ({ value }) => value?.toFixed(places).replace("-", "−") ?? "",
});

const setting = (field, headerName, width, more) => ({
  field,
  headerName,
  width,
  editable: ({ data }) => data.editable,
  cellRenderer: ({ data }) => data[`${field}Text`],
  cellClassRules: { editable: ({ data }) => data.editable, unsettled: ({ data }) => !data[field] },
  ...more,
});

function columns({ figures, quantities }, ofScans) {
  const place = innerWidth < 700 ? { width: 170 } : { width: 236, pinned: "left" };
  const text = { editable: true, cellClass: "editable", cellEditorParams: { maxLength: 120 } };
  const numbers = Object.entries(figures).map((figure) => number(...figure));
  return [
    { field: "name", headerName: "Sample", ...text, ...place, cellRenderer: nameCell, tooltipField: "name" },
    ofScans && { field: "group", headerName: "Replicate group", ...text, width: 180 },
    { field: "status", headerName: "Verdict", width: 170, cellRenderer: verdictCell, tooltipField: "remarks" },
    !ofScans && { field: "svm", headerName: "Paper's SVM", width: 100, valueFormatter: yesOrNo },
    !ofScans && { colId: "check", headerName: "Open", width: 62, sortable: false, cellRenderer: checkCell },
    setting("path", "Path", 124),
    setting("quantity", "Quantity", 150, { cellEditor: "agSelectCellEditor", cellEditorParams: { values: quantities } }),
    ...numbers.slice(0, 3),
    ...(ofScans ? [] : numbers.slice(3)),
    number("spread", 2, ofScans ? "ΔE to mean" : "Spread"),
    ofScans && { field: "source", headerName: "File", width: 300 },
    !ofScans && { field: "remarks", headerName: "Remarks", width: 420, tooltipField: "remarks" },
  ]
    .filter(Boolean)
    .map((column) => ({ cellDataType: false, suppressMovable: true, ...column }));
}
