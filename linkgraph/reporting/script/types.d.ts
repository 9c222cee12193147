/**
 * What `script_data.py` packs into the page.
 *
 * A node is a number. The first nodes are the dots, which the map and the table show, and the
 * rest are redirects, each folded into a dot.
 */
interface Data {
  graph: GraphData;
  /** Where the site and each node are served, if that is known, and the folder that holds the pages. */
  addresses: { root: string | null; published: (string | null)[]; folder: string | null };
  columns: Column[];
  /** The key of a column. */
  firstSorted: string;
  /** First the map's clusters, and then their parts if they have any. */
  groupings: Grouping[];
  map: MapData;
  /** From the gravest kind down. */
  sections: SectionData[];
  /** How many rows of a list go on paper. */
  mostPrinted: number;
  /** The file that each page was built from, where that is known. */
  sources: [page: string, file: string][];
  /** The words before an orphan's command. */
  whereFrom: string;
}

interface GraphData {
  nouns: { node: string; edge: string; step: string };
  isSite: boolean;
  isDirected: boolean;
  hasDistances: boolean;
  names: string[];
  titles: string[];
  dotsByName: number[];
  /** For each redirect, its dot. */
  redirectTargets: number[];
  start: number;
  /** Each node's forerunner on a shortest route from the start, or -1. */
  parents: number[];
  /** In the order of their sources. Weights and notes are empty if there are none. */
  edges: { starts: number[]; targetGaps: number[]; weights: number[]; notes: string[] };
}

type Value = number | boolean | string | null;

/** It has an entry for each dot. */
interface Column {
  key: string;
  heading: string;
  values: Value[];
  /** Null if the values are their own texts. */
  texts: string[] | null;
  isNumeric: boolean;
  isInTable: boolean;
  isAttribute: boolean;
  /** The key of the grouping whose groups its values name. */
  grouping: string | null;
  /** Of the findings whose places it counts. */
  severity: string | null;
}

interface Shade {
  light: string;
  dark: string;
}

interface Group {
  /** Empty for a shade of a scale. */
  name: string;
  count: number;
  shade: Shade;
}

interface Grouping {
  key: string;
  title: string;
  /** For each dot, its place in `groups`. */
  codes: number[];
  groups: Group[];
  /** Whether the dots of a group may lie anywhere, and be hard to find. */
  isScattered: boolean;
  bar: { title: string; low: string; high: string; shades: Shade[] } | null;
}

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A cluster or a part. Half of its dots lie within `reach` of `dot`. */
interface Area {
  name: string;
  dot: number;
  count: number;
  reach: number;
  isPart: boolean;
}

/** Places and lengths are those of `draw`. */
interface MapData {
  plot: Box;
  x: number[];
  y: number[];
  radii: number[];
  isSquare: boolean[];
  labels: string[];
  labelOrder: number[];
  /** For each of the largest clusters, the rings round it. */
  grounds: [x: number, y: number][][][];
  areas: Area[];
  lines: {
    sources: number[];
    targets: number[];
    weights: number[];
    isMutual: boolean[];
    isFaint: boolean[];
    hasArrows: boolean;
  };
}

/** The findings of one kind. */
interface SectionData {
  kind: string;
  severity: "error" | "warning";
  heading: string;
  meaning: string;
  remark: string;
  tally: string;
  isOfPages: boolean;
  entries: EntryData[];
}

/** One cause, and the findings that it stands for. */
interface EntryData {
  subject: string;
  detail: string;
  suggestion: string | null;
  command: string | null;
  findings: Finding[];
  rows: [
    finding: number,
    page: string,
    line: number | null,
    column: number | null,
    href: string | null,
    text: string | null,
    sourceFile: string | null,
    sourceLine: number | null,
    sourceHref: string | null,
    repair: string | null,
  ][];
}

interface Finding {
  kind: string;
  label: string;
  subject: string;
  detail: string;
  suggestion: string | null;
}
