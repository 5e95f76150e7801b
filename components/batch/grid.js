// The grid: sort, find, tick and edit. Columns come from Python: see service/tools/batch/tool.py.

import { setProps } from "../dash.js";
import { Failure } from "../request.js";
import { formatNumber } from "../words.js";

const narrow = matchMedia("(max-width: 700px)");
let library;
let grids = 0;

/** Dash would send the library with every page, and has no public way to add one later. */
export function preload(src) {
  library ??= new Promise((onload, reject) => {
    const onerror = () => {
      library = null;
      reject(new Failure("unanswered"));
    };
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  return library;
}

// File names write "Client B" as ClientB or Client_B.
const folded = (text) => text.normalize().toLocaleLowerCase().replace(/[\s_]+/g, "");

export class Grid {
  #api;
  #columns = [];
  #phrase = "";

  /** `cells` draws the columns of each `look`. `on` has the events: edit, choose and tick. */
  static async at(place, { source, localeText, cells, on }) {
    await preload(source);
    const [grid, id] = [Object.assign(new Grid(), { cells }), `${place.id}-${++grids}`];
    const dashGridOptions = {
      readOnlyEdit: true,
      singleClickEdit: true,
      stopEditingWhenCellsLoseFocus: true,
      animateRows: false,
      ensureDomOrder: true,
      enableBrowserTooltips: true,
      suppressFieldDotNotation: true,
      suppressContentVisibilityAuto: true,
      rowHeight: 36,
      headerHeight: 38,
      rowSelection: { mode: "multiRow", selectAll: "filtered" },
      selectionColumnDef: { pinned: "left", width: 38, maxWidth: 38 },
      localeText,
      // dash-ag-grid would keep a copy of the ticks, a moment late, and put it back whenever rows change.
      onSelectionChanged: null,
      onRowDataUpdated: null,
    };
    const props = { id, dashGridOptions, getRowId: "params.data.id", style: { height: "100%" } };
    setProps(place, { children: { namespace: "dash_ag_grid", type: "AgGrid", props } });
    while (place.isConnected && !grid.#api) grid.#api = await dash_ag_grid.getApiAsync(id).catch(() => null);
    if (grid.#api) grid.#listen(on);
    return grid.#api && grid;
  }

  #listen(on) {
    const api = this.#api;
    api.setGridOption("isExternalFilterPresent", () => this.#phrase !== "");
    api.setGridOption("doesExternalFilterPass", ({ data }) =>
      [data.name, data.group, data.client, data.sample_number].some((text) => folded(text ?? "").includes(this.#phrase)),
    );
    api.addEventListener("cellEditRequest", ({ data, colDef, oldValue, newValue }) => {
      if ((newValue ?? "") !== oldValue) on.edit(colDef.context.edit, data.ids, newValue ?? "");
    });
    api.addEventListener("cellFocused", ({ rowIndex }) => {
      const node = rowIndex === null ? null : api.getDisplayedRowAtIndex(rowIndex);
      if (node) on.choose(node.data.wineId);
    });
    // The grid gives a cell's drop-down list no name for screen readers.
    api.addEventListener("cellEditingStarted", ({ colDef }) => {
      document.querySelector(".ag-cell-inline-editing [role=combobox]")?.setAttribute("aria-label", colDef.headerName);
    });
    // What is in a cell is not in the order of the Tab key, so Enter presses it.
    api.addEventListener(
      "cellKeyDown",
      ({ event }) => event.key === "Enter" && event.target.querySelector("a, button")?.click(),
    );
    api.addEventListener("selectionChanged", on.tick);
    narrow.onchange = () => api.isDestroyed() || this.#define();
  }

  /** A cell that is being edited in an unchanged row is left alone. */
  show(columns, rows) {
    const api = this.#api;
    const isOther = JSON.stringify(columns) !== JSON.stringify(this.#columns);
    this.#columns = columns;
    if (isOther) this.#define();
    if (isOther) api.ensureColumnVisible(columns[1].key, "end");
    const changed = rows.filter((row) => (api.getRowNode(row.id)?.data ?? row) !== row);
    api.setGridOption("rowData", rows);
    api.refreshCells({ force: true, rowNodes: changed.map(({ id }) => api.getRowNode(id)) });
    this.#untickHidden();
  }

  /** Shows only the rows with this phrase in their names, clients or sample numbers. */
  find(phrase) {
    if (folded(phrase) === this.#phrase) return; // Filtering would close a cell that is being typed in.
    this.#phrase = folded(phrase);
    this.#api.onFilterChanged();
    this.#untickHidden();
  }

  get ticked() {
    return this.#api.getSelectedRows().sort((one, two) => one.ids[0] - two.ids[0]);
  }

  get tickedWines() {
    return new Set(this.ticked.map(({ wineId }) => wineId));
  }

  /** A tick out of sight would have an action touch a row that the user does not see. */
  #untickHidden() {
    const shown = new Set();
    this.#api.forEachNodeAfterFilter((node) => shown.add(node));
    const nodes = this.#api.getSelectedNodes().filter((node) => !shown.has(node));
    if (nodes.length) this.#api.setNodesSelected({ nodes, newValue: false });
  }

  #define() {
    this.#api.setGridOption("columnDefs", this.#columns.map(this.#definition, this));
  }

  #definition({ key, label, width, decimals, edit, options, look }, position) {
    const editable = ({ data }) => Boolean(edit) && !data.fixed?.includes(key);
    const text = (value) => (typeof value === "number" ? formatNumber(value, decimals ?? 0) : (value ?? ""));
    return {
      field: key,
      headerName: label,
      width: width ?? Math.max(64, 34 + 7 * label.length),
      context: { edit },
      editable,
      cellDataType: false,
      suppressMovable: true,
      cellClassRules: { editable, unsettled: ({ data, value }) => Boolean(data.texts?.[key]) && !value },
      valueFormatter: ({ data, value }) => data?.texts?.[key] ?? options?.[value] ?? text(value),
      cellRenderer: this.cells[look],
      ...(decimals === null ? { tooltipField: key, comparator: byText } : { type: "rightAligned" }),
      ...(options && { cellEditor: "agSelectCellEditor", cellEditorParams: { values: Object.keys(options) } }),
      ...(position === 0 && (narrow.matches ? { width: 114, pinned: null } : { pinned: "left" })),
    };
  }
}

const { compare } = new Intl.Collator(undefined, { numeric: true });
const byText = (one, two) => compare(one ?? "", two ?? "");
