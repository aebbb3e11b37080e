import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { find } from './page.js';

export interface Line {
  label: string;
  colour: string;
  dashed?: boolean;
  stepped?: boolean;
}

/** The points of one line, with x rising. */
export type Curve = [x: number[], y: number[]];

export const COLOURS = {
  teal: '#2ee6c5',
  orange: '#ff9a4d',
  pink: '#ff5fa8',
  blue: '#6ea8ff',
  yellow: '#ffd45c',
};

/** Puts a plot in a figure, and returns a function that redraws it and its caption. */
export function plot(
  selector: string,
  [x, y]: [string, string],
  lines: Line[],
  height: number,
): (curves: Curve[], caption: string) => void {
  const [figure, figcaption] = [find(selector), find(`${selector} figcaption`)];
  const frame = figcaption.insertAdjacentElement(
    'beforebegin',
    document.createElement('div'),
  ) as HTMLElement;
  const [font, grid] = ['12px Inter, system-ui, sans-serif', { stroke: '#242c40', width: 1 }];
  const axis = {
    stroke: '#9ea9c0',
    font,
    labelFont: font,
    labelSize: 18,
    grid,
    ticks: { show: false },
  };
  const series = lines.map(({ label, colour, dashed, stepped }) => ({
    label,
    stroke: colour,
    width: 2,
    spanGaps: true,
    points: { show: false },
    dash: dashed ? [6, 5] : undefined,
    paths: stepped ? uPlot.paths.stepped?.({ align: 1 }) : undefined,
  }));
  const chart = new uPlot(
    {
      width: 300,
      height,
      scales: { x: { time: false } },
      axes: [
        { ...axis, label: x, size: 22 },
        { ...axis, label: y, size: 40 },
      ],
      series: [{}, ...series],
      cursor: { show: false },
      legend: { live: false },
    },
    [[]],
    frame,
  );
  new ResizeObserver(() => {
    const width = frame.clientWidth;
    if (width > 0) chart.setSize({ width, height: Math.min(height, Math.round(0.6 * width)) });
  }).observe(figure);
  return (curves, caption) => {
    chart.setData(uPlot.join(curves));
    figcaption.textContent = caption;
  };
}
