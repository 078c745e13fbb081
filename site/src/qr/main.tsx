/** Draw each of the page's QR codes. Only the browser knows the address that they must hold. */
export {};
