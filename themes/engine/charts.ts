// The one way a figure is drawn. The build runs this bundle in QuickJS for the
// still picture, and the browser loads the same bundle to move it.
// A series type that is not listed in use() silently draws nothing.
import { BarChart, LineChart, ScatterChart } from "echarts/charts";
import { GridSimpleComponent } from "echarts/components";
import { init, use } from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import type { Axis, Option } from "./option.ts";

use([BarChart, LineChart, ScatterChart, GridSimpleComponent, SVGRenderer]);

const text = { color: "var(--soft)", fontSize: 13 };

// go-echarts has no field for these settings, so they are filled in here.
function completeAxis(axis: Axis, upright: boolean, left: number) {
  const ticks = axis.axisLabel.formatter;
  const labels = new Map<number, string>(JSON.parse(ticks));
  const customValues = [...labels.keys()];
  return {
    ...axis,
    silent: true,
    containShape: false,
    nameMoveOverlap: false,
    nameTextStyle: upright ? { ...text, align: "left", padding: [0, 0, 0, 1 - left] } : { ...text, verticalAlign: "top" },
    axisLine: { show: !upright, onZero: false, lineStyle: { color: "var(--soft)" } },
    axisTick: { show: !upright, length: 4, customValues },
    splitLine: { show: upright, lineStyle: { color: "var(--rule)" } },
    axisLabel: {
      ...text,
      margin: 6,
      customValues,
      formatter: (value: number) => labels.get(value) ?? "",
    },
  };
}

function complete(option: Option) {
  const grid = option.grid[0];
  return {
    animation: false,
    grid: { ...grid, outerBoundsMode: "none" },
    xAxis: completeAxis(option.xAxis[0], false, 0),
    yAxis: completeAxis(option.yAxis[0], true, Number(grid.left)),
    series: option.series.map((series, z) => ({
      ...series,
      z,
      silent: true,
      clip: false,
      progressive: 0,
      showSymbol: false,
      // Many bars are drawn as one path, in a fraction of the time.
      ...(series.type === "bar" && { large: true, largeThreshold: 13 }),
      emphasis: { disabled: true },
    })),
  };
}

/** Draws an option, given as JSON, to SVG text. */
export function still(option: string, width: number, height: number): string {
  const chart = init(null, null, { renderer: "svg", ssr: true, width, height });
  try {
    chart.setOption(complete(JSON.parse(option)));
    return chart.renderToSVGString();
  } finally {
    chart.dispose();
  }
}
