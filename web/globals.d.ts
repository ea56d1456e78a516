/** What `src/app/host.rs` calls. Each file in this folder adds its own functions. */
declare var eigencurve: Record<string, unknown> & { save(name: string, contents: BlobPart): void };

/** Each wasm-bindgen script, wrapped by `scripts/assemble.js` in a function whose source a worker can run. */
declare const bindings: Record<string, () => Bindings>;

interface Bindings {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): unknown;
}

interface Trace {
  x: unknown[];
  y: unknown[];
  error_y?: { array?: unknown[]; arrayminus?: unknown[] };
}

/** A trace with plotly's defaults filled in. Names that start with an underscore are plotly's private ones. */
interface FullTrace extends Trace {
  index: number;
  type: string;
  visible: boolean;
  xaxis: string;
  yaxis: string;
  _length: number | null;
  _module: {
    calc(chart: PlotElement, trace: FullTrace): { t?: object }[];
    crossTraceCalc(chart: PlotElement, pane: PlotPane): void;
    plot(chart: PlotElement, pane: PlotPane, calculated: object[][], layer: unknown, transition: object): void;
  };
}

interface PlotPane {
  plot: { select(selector: string): unknown };
}

interface PlotElement extends HTMLElement {
  data: Trace[];
  calcdata: object[][];
  _fullData: FullTrace[];
  _fullLayout: { _plots: Record<string, PlotPane>; _rehover?: () => void };
  on(event: string, listener: (change: Record<string, unknown>) => void): void;
}

declare const Plotly: {
  react(element: HTMLElement, data: object[], layout: object, config: object): Promise<unknown>;
  calculateErrorBars(chart: PlotElement): void;
  purge(element: HTMLElement): void;
  toImage(figure: object, options: object): Promise<string>;
};
