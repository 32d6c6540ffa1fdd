/** A short name that no other tab will think of. */
export const newId = () => crypto.randomUUID().slice(-12);
