/** The container reader's calls, as they run in the worker. */

export const containerCalls = {};
