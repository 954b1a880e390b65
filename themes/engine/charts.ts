// The one way a figure is drawn. The build runs this bundle in QuickJS for the
// still picture, and the browser loads the same bundle to move it.
// A series type that is not listed in use() silently draws nothing.
import { BarChart, LineChart, ScatterChart } from "echarts/charts";
import { GridSimpleComponent } from "echarts/components";
import { type EChartsType, format, type graphic, init, use, zrUtil } from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import { axes } from "./axes.ts";
import type { Axis, Grid, Option, Series } from "./option.ts";
import { fitted, type Points } from "./points.ts";

use([BarChart, LineChart, ScatterChart, GridSimpleComponent, SVGRenderer]);

/** ECharts reads a flat array of numbers far faster than a list of points. */
function packed(points: Points): Float64Array {
  const flat = new Float64Array(2 * points.length).fill(Number.NaN);
  for (let i = 0; i < points.length; i++) {
    const point = points[i];
    if (!point) continue;
    flat[2 * i] = point[0];
    flat[2 * i + 1] = point[1];
  }
  zrUtil.setAsPrimitive(flat); // or ECharts copies it, twice
  return flat;
}

/** Counts series. ECharts would draw one whose id it has seen by changing the last, so that a picture hung on the one before. */
let drawn = 0;

function completeSeries(series: Series, z: number, option: Option, width: number, height: number) {
  const { bin, xAxisIndex: i = 0 } = series;
  const [grid, x, y] = [option.grid[i], option.xAxis[i], option.yAxis[i]] as [Grid, Axis, Axis];
  const across = width - Number(grid.left) - Number(grid.right);
  const data = fitted(series, x, y, height - Number(grid.top) - Number(grid.bottom));
  const filled = data.length > 12 ? 0.86 : 0.7;
  return {
    ...series,
    id: drawn++,
    z,
    ...(series.label ? { data } : { data: packed(data), dimensions: ["x", "y"] }),
    yAxisIndex: i,
    silent: true,
    clip: false,
    progressive: 0,
    emphasis: { disabled: true },
    ...(series.type === "line" && { symbol: "none", showSymbol: false, lineStyle: { width: 0, ...series.lineStyle } }),
    ...(series.type === "scatter" && { largeThreshold: 1, itemStyle: { opacity: 1, ...series.itemStyle } }),
    // Many bars are drawn as one path, in a fraction of the time.
    ...(bin && { large: true, largeThreshold: 13, barWidth: (((across * bin) / (x.max - x.min)) * filled).toFixed(1) }),
  };
}

function complete(option: Option, width: number, height: number) {
  const scale = ({ min, max }: Axis, gridIndex: number) => ({ min, max, gridIndex, type: "value", show: false, containShape: false });
  return {
    animation: false,
    grid: option.grid.map(({ left, top, right, bottom }) => ({
      left,
      top,
      width: width - Number(left) - Number(right),
      height: height - Number(top) - Number(bottom),
      outerBoundsMode: "none",
    })),
    xAxis: option.xAxis.map(scale),
    yAxis: option.yAxis.map(scale),
    series: option.series.map((series, z) => completeSeries(series, z, option, width, height)).filter(({ data }) => data.length),
  };
}

/** Fills lines: ECharts' own areas reach down to an axis, and so take three times the bytes. Points are cut already, so no clip is needed. */
function finish(chart: EChartsType, { series }: Option): void {
  for (const root of chart.getZr().storage.getRoots()) {
    root.traverse((element) => {
      element.removeClipPath();
      if (element.type !== "ec-polyline") return;
      const line = element as graphic.Polyline;
      const own = series[line.z];
      if (own?.fill) line.setStyle({ fill: own.color, fillOpacity: own.fill });
    });
  }
}

/** An element, as ZRender's SVG painter describes it. */
interface Shape {
  tag: string;
  attrs: Record<string, unknown>;
  children?: Shape[];
  text?: string;
}

// These decide how a shape looks. The other attributes count the charts drawn so far, and
// so differ between builds, or serve ECharts' hovering, or are left to the theme's CSS.
const kept = new Set("d transform x y text-anchor fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray".split(" "));

function markup({ tag, attrs, children = [], text = "" }: Shape): string {
  if (tag !== "path" && tag !== "text") return tag === "defs" ? "" : children.map(markup).join("");
  let open = `<${tag}`;
  for (const name in attrs) if (kept.has(name)) open += ` ${name}="${attrs[name]}"`;
  return tag === "path" ? `${open}/>` : `${open}>${format.encodeHTML(text)}</text>`;
}

/** One chart draws every figure, whatever its size. One that has thrown does not come back here. */
const idle: EChartsType[] = [];

/** Draws an option, given as JSON, to the paths and texts that go inside an svg element. */
export function still(json: string, width: number, height: number): string {
  const option: Option = JSON.parse(json);
  const under = option.grid.map((grid, i) => axes(grid, option.xAxis[i] as Axis, option.yAxis[i] as Axis, width, height));
  const chart = idle.pop() ?? init(null, null, { renderer: "svg", ssr: true, width, height });
  chart.setOption(complete(option, width, height), { notMerge: true });
  finish(chart, option);
  const painter = chart.getZr().painter as unknown as { renderToVNode(how: object): Shape };
  const marks = markup(painter.renderToVNode({ compress: true }));
  idle.push(chart);
  return under.join("") + marks;
}
