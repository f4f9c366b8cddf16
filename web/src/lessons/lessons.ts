import { readLesson } from "./lesson";

const files = import.meta.glob<string>("../../lessons/*.md", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** In the order of the numbers that their files' names start with. */
export const lessons = Object.entries(files).map(([path, markdown]) => ({
  id: path.replace(/^.*\/\d+-|\.md$/g, ""),
  markdown,
  ...readLesson(markdown),
}));
