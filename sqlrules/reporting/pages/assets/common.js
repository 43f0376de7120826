// The page's data, and how its numbers are written.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);

function numberFormat(options) {
  const format = new Intl.NumberFormat("en", options);
  return (value) => (value === null ? "" : format.format(value));
}

const decimals = (digits) => ({ minimumFractionDigits: digits, maximumFractionDigits: digits });
const whole = numberFormat({ ...decimals(0), signDisplay: "negative" });
const ratio = numberFormat(decimals(2));
const percent = numberFormat({ style: "percent", ...decimals(1) });
const smallPercent = numberFormat({ style: "percent", minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
