const PAGE = 10;
const MOVES = {
  vertical: new Map([
    ['ArrowUp', -1],
    ['ArrowDown', 1],
  ]),
  horizontal: new Map([
    ['ArrowLeft', -1],
    ['ArrowRight', 1],
  ]),
};
const JUMPS = new Map([
  ['PageUp', -PAGE],
  ['PageDown', PAGE],
  ['Home', -Infinity],
  ['End', Infinity],
]);

/** A key handler that moves through `count` items from the one at `index`. */
export function keyNavigation(
  direction: keyof typeof MOVES,
  index: number,
  count: number,
  moveTo: (index: number) => void,
) {
  return (event: KeyboardEvent) => {
    const move = MOVES[direction].get(event.key) ?? JUMPS.get(event.key);
    if (move === undefined || count === 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    moveTo(Math.max(0, Math.min(count - 1, index + move)));
  };
}
