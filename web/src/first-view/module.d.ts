/** Made by web/build/first-view-plugin.ts. */
declare module "virtual:first-view" {
  const view: import("./record").FirstView;
  export default view;
}
