// The map on the shared screen, which has no tools.
import { defineMap, MapControl } from "./board/element.js";

defineMap(MapControl);
