import { enterTable } from "./door/enter.js";
import { welcome } from "./door/notices.js";
import { openHost } from "./host/host.js";
import { here } from "./net/links.js";
import { show } from "./ui/page.js";
import { applyTheme } from "./ui/theme.js";

applyTheme();
// Another link pasted into this tab changes only the fragment, and the link rules the tab.
addEventListener("hashchange", () => location.reload());

const { table, token } = here();
if (table) enterTable(table, token);
else if (token) openHost(token);
else show(welcome());
