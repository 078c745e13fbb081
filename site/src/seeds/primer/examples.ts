/** Joshua's last failure and his success, which the primer takes apart. */
import { unpackFit } from "../../grid/fits";
import { unpackSample } from "../../network/packed";
import { data } from "../state";

export const [line, good] = data.primer.fits.map(unpackFit);
export const test = unpackSample(data.primer.test);
