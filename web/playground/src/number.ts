/** A comma that some would read as a decimal point, and others as marking thousands. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2},\d{3}$/;
const GROUPED = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/**
 * A number as a person or a program writes it, such as `9,8` or `0.9f`, or NaN. It throws if the
 * text could be either of two.
 */
export function readNumber(typed: string): number {
  const text = typed.trim().replace('−', '-').replace(/f$/i, '');
  if (AMBIGUOUS.test(text)) {
    const [whole, part] = [text.replace(',', ''), text.replace(',', '.')];
    throw new RangeError(`“${text}” could be ${whole} or ${part}, so type one of those`);
  }
  const plain = GROUPED.test(text) ? text.replaceAll(',', '') : text.replace(',', '.');
  return DECIMAL.test(plain) ? Number(plain) : NaN;
}
