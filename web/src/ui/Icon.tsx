/** Line icons on a 16-unit grid. */

const paths = {
  "arrow-down": "M8 3v10M4 9l4 4 4-4",
  "arrow-right": "M3 8h10M9 4l4 4-4 4",
  "arrow-up": "M8 13V3M4 7l4-4 4 4",
  book: "M8 4C6.5 2.8 4 2.7 2 3v9.5c2-.3 4.5-.2 6 1 1.5-1.2 4-1.3 6-1V3c-2-.3-4.5-.2-6 1v9.5",
  box: "M8 1.8l5.5 3v6.4l-5.5 3-5.5-3V4.8zM2.5 4.8l5.5 3 5.5-3M8 7.8v6.4",
  check: "M3 8.5l3.2 3.2L13 4.5",
  "chevron-down": "M4.5 6.5L8 10l3.5-3.5",
  "chevron-left": "M10 3.5L5.5 8l4.5 4.5",
  "chevron-right": "M6 3.5L10.5 8 6 12.5",
  "chevron-up": "M4.5 9.5L8 6l3.5 3.5",
  image: "M2 3h12v10H2zM2 11l3.5-3.5 3 3 2-2L14 12M10.5 6h.01",
  close: "M4 4l8 8M12 4l-8 8",
  code: "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
  columns: "M2 3h12v10H2zM8 3v10",
  copy: "M5.5 5.5h8v8h-8zM10.5 3v-.5h-8v8H3",
  download: "M8 2v8M4.8 7L8 10.2 11.2 7M2.5 11v2.5h11V11",
  error: "M8 2a6 6 0 100 12A6 6 0 008 2zM6 6l4 4M10 6l-4 4",
  file: "M3.5 2H9l3.5 3.5V14h-9zM9 2v3.5h3.5",
  filter: "M2 4h12M4.5 8h7M6.5 12h3",
  folder: "M2 3.5h4L7.5 5H14v8H2z",
  follow: "M8 4a4 4 0 100 8 4 4 0 000-8zM8 1.5v4M8 10.5v4M1.5 8h4M10.5 8h4",
  graph: "M6 2h4v3H6zM2 11h4v3H2zM10 11h4v3h-4zM8 5v3M4 11V8h8v3",
  grip: "M6 4h.01M10 4h.01M6 8h.01M10 8h.01M6 12h.01M10 12h.01",
  info: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 7.5V11M8 5.2v.1",
  keyboard: "M1.5 4h13v8h-13zM4.5 6.7h.01M8 6.7h.01M11.5 6.7h.01M5.5 9.5h5",
  link: "M6.5 9.5l3-3M7 4.5l1-1a3.1 3.1 0 014.5 4.5l-1 1M9 11.5l-1 1A3.1 3.1 0 013.5 8l1-1",
  list: "M6 4h8M6 8h8M6 12h8M2.5 4h.5M2.5 8h.5M2.5 12h.5",
  maximize: "M9.5 2.5h4v4M13.5 2.5l-4 4M6.5 13.5h-4v-4M2.5 13.5l4-4",
  minimize: "M13.5 6.5h-4v-4M9.5 6.5l4-4M2.5 9.5h4v4M6.5 9.5l-4 4",
  minus: "M3.5 8h9",
  moon: "M13.5 9.5a5.8 5.8 0 11-7-7 4.8 4.8 0 007 7z",
  more: "M3 7.5v1h.5v-1zM7.75 7.5v1h.5v-1zM12.5 7.5v1h.5v-1z",
  note: "M2.5 3h11v8H7l-3 2.5V11H2.5z",
  pin: "M5.5 2.5h5M6.5 2.5v4L4 9.5h8l-2.5-3v-4M8 9.5V14",
  play: "M4.5 2.8v10.4L13 8z",
  plus: "M3.5 8h9M8 3.5v9",
  power: "M8 2v6M5 4a5.3 5.3 0 106 0",
  present: "M2 3h12v8H2zM8 11v2.5M5.5 13.5h5",
  refresh: "M13.3 8.5a5.3 5.3 0 11-1.4-4.1L13.5 6M13.5 2.5V6H10",
  rows: "M2 3h12v10H2zM2 8h12",
  search: "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.3 10.3l3.2 3.2",
  sliders: "M2 5h6M11 5h3M2 11h3M8 11h6M8 3.5h3v3H8zM5 9.5h3v3H5z",
  stop: "M4 4h8v8H4z",
  sun: "M8 5.3a2.7 2.7 0 100 5.4 2.7 2.7 0 000-5.4zM8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7",
  theme: "M8 2a6 6 0 100 12A6 6 0 008 2v12M8 5.5h5.3M8 8h6M8 10.5h5.3",
  undo: "M5.5 3l-3 3 3 3M2.5 6h7.3a3.5 3.5 0 010 7H7",
  unfold: "M5 5.5l3-3 3 3M5 10.5l3 3 3-3",
  warning: "M8 2.2l6.3 11H1.7zM8 6.5v3M8 11.3v.1",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
