// Short names that no other tab will think of.

export function newStamp() {
  return crypto.randomUUID().slice(-12);
}
