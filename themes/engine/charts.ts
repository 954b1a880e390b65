// The one way a figure is drawn. The build runs this bundle in QuickJS for the
// still picture, and the browser loads the same bundle to move it.
// A series type that is not listed in use() silently draws nothing.
import { BarChart, LineChart, ScatterChart } from "echarts/charts";
import { GridSimpleComponent } from "echarts/components";
import { type EChartsType, format, init, use, zrUtil } from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import { axes } from "./axes.ts";
import type { Axis, Grid, Option, Series } from "./option.ts";
import { fitted } from "./points.ts";

use([BarChart, LineChart, ScatterChart, GridSimpleComponent, SVGRenderer]);

function completeSeries(series: Series, z: number, option: Option, width: number, height: number) {
  const { bin, xAxisIndex: i = 0 } = series;
  const [grid, x, y] = [option.grid[i], option.xAxis[i], option.yAxis[i]] as [Grid, Axis, Axis];
  const across = width - Number(grid.left) - Number(grid.right);
  const data = fitted(series, x, y, height - Number(grid.top) - Number(grid.bottom));
  const filled = data.length > 12 ? 0.86 : 0.7;
  zrUtil.setAsPrimitive(data); // or ECharts copies every point, twice
  return {
    ...series,
    z,
    data,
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
    grid: option.grid.map((grid) => ({ ...grid, outerBoundsMode: "none" })),
    xAxis: option.xAxis.map(scale),
    yAxis: option.yAxis.map(scale),
    series: option.series.map((series, z) => completeSeries(series, z, option, width, height)),
  };
}

/** Fills lines. ECharts' own areas reach down to an axis, and so take three times the bytes. */
function fill(chart: EChartsType, { series }: Option): void {
  if (!series.some((own) => own.fill)) return;
  for (const element of chart.getZr().storage.getDisplayList(true)) {
    const own = series[element.z];
    if (own?.fill && element.type === "ec-polyline") element.setStyle({ fill: own.color, fillOpacity: own.fill });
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

/** Draws an option, given as JSON, to the paths and texts that go inside an svg element. */
export function still(json: string, width: number, height: number): string {
  const option: Option = JSON.parse(json);
  const under = option.grid.map((grid, i) => axes(grid, option.xAxis[i] as Axis, option.yAxis[i] as Axis, width, height));
  const chart = init(null, null, { renderer: "svg", ssr: true, width, height });
  try {
    chart.setOption(complete(option, width, height));
    fill(chart, option);
    const painter = chart.getZr().painter as unknown as { renderToVNode(how: object): Shape };
    return under.join("") + markup(painter.renderToVNode({ compress: true }));
  } finally {
    chart.dispose();
  }
}
