import "./styles/tokens.css";
import "./styles/base.css";
import "./ui/ui.css";

import { render } from "preact";
import { App } from "./app/App";
import { startNavigation } from "./app/navigation";
import { startShortcuts } from "./app/shortcuts";
import { replayFirstView } from "./first-view/replay";
import { startOffline } from "./offline/register";
import { startCompiling } from "./state/compilation";
import { startFollowing } from "./state/follow";
import { presenting, theme } from "./state/preferences";

const root = document.documentElement;
theme.subscribe((value) => (root.dataset.theme = value));
presenting.subscribe((value) => root.toggleAttribute("data-presenting", value));

replayFirstView();
startCompiling();
startFollowing();
void startNavigation();
startShortcuts();
startOffline();
render(<App />, document.body);
