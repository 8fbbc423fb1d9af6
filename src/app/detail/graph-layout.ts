/** Lays out a cause graph from left to right. It loads on demand, with dagre. */
import { Graph, layout } from '@dagrejs/dagre';
import type { CauseGraph } from '../../core/view/detail';

export interface GraphLayout {
  width: number;
  height: number;
  boxes: { node: CauseGraph['nodes'][number]; left: number; top: number; width: number; height: number }[];
  /** SVG path data. */
  arrows: string[];
}

const BOX = { width: 232, height: 58 };

export function layOut({ nodes, edges }: CauseGraph): GraphLayout {
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 8, ranksep: 32, marginx: 3, marginy: 3 });
  // Dagre keeps ids as object keys, and ours come from the input.
  const names = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const nameOf = (id: string): string => names.get(id) ?? '';
  for (const name of names.values()) graph.setNode(name, { ...BOX });
  for (const { from, to } of edges) graph.setEdge(nameOf(from), nameOf(to), {});
  layout(graph);

  const centre = (id: string): { x: number; y: number } => graph.node(nameOf(id));
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    boxes: nodes.map((node) => {
      const { x, y } = centre(node.id);
      return { node, left: x - BOX.width / 2, top: y - BOX.height / 2, ...BOX };
    }),
    arrows: edges.map(({ from, to }) => {
      const [start, end] = [centre(from), centre(to)];
      const [left, right] = [start.x + BOX.width / 2, end.x - BOX.width / 2];
      // An edge that skips a column follows dagre's way around the boxes there.
      const { points }: { points: { x: number; y: number }[] } = graph.edge(nameOf(from), nameOf(to));
      const stops = [
        { x: left, y: start.y },
        ...(points.length > 3 ? points.slice(1, -1) : []),
        { x: right, y: end.y },
      ];
      return stops
        .map(({ x, y }, index) => {
          const last = stops[index - 1];
          return last ? `C${(last.x + x) / 2},${last.y} ${(last.x + x) / 2},${y} ${x},${y}` : `M${x},${y}`;
        })
        .join(' ');
    }),
  };
}
