/** Prepended to the service worker by web/build/service-worker-plugin.ts. */
declare const build: { version: string; files: string[] };
