// The report's script. Each part draws itself from the view, which `view.js` keeps in the address.

import { startBar } from "./bar.js";
import { data } from "./data.js";
import { startFindings } from "./findings/tab.js";
import { linkTheDocument } from "./links.js";
import { startMap } from "./map/map.js";
import { startPanel } from "./panel.js";
import { startPlace } from "./place.js";
import { startTable } from "./table.js";

linkTheDocument();
startBar();
startPanel();
startTable();
if (data.sections.length) startFindings();
startMap();
startPlace();
