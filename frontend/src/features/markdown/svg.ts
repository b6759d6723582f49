/**
 * An address for an `img`, in which a drawing can neither run script nor load anything. Unlike a
 * blob's, it does not have the console's origin if someone opens it by itself.
 */
export const svgAddress = (svg: string) => `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
