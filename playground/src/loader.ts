// Unpacks the application and runs it. Packed, it takes half the room in the page.
import { strFromU8 } from "fflate";
import { trusted, unpacked } from "./core/load";

const script = document.createElement("script");
script.text = trusted("createScript", strFromU8(unpacked("script")));
document.body.append(script);
