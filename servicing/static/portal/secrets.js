// What the browser may keep of a message. It errs towards hiding: the server reads the real text and decides.

const NAMED = /\b(?:otp|m?pin|cvv|cvc|code|passcode|password)\b|ओटीपी|पिन|कोड|सीवीवी|पासवर्ड/iu;
const LONG_NUMBER = /\p{Nd}(?:[ \-]?\p{Nd}){8,}/gu;
const SHORT_NUMBER = /\p{Nd}(?:[ \-]?\p{Nd}){2,}/gu;
const UPI_ID = /(?<![\w.\-])[\w.\-]+(?=@[a-z][a-z0-9]+(?![\w\-]|\.\w))/gi;
const DIGIT = "zero|oh|one|two|three|four|five|six|seven|eight|nine|double|triple|shunya|ek|do|teen|chaa?r|paa?nch|chhe|saat|aath|nau|शून्य|एक|दो|तीन|चार|पांच|पाँच|छह|सात|आठ|नौ";
const SPELT = new RegExp(`(?:(?:${DIGIT})(?:[ ,\\-]+|$)){3,}`, "giu");

export function withoutSecrets(text) {
  const plain = text
    .replace(UPI_ID, "XXXX")
    .replace(SPELT, "•••••• ")
    .replace(LONG_NUMBER, (digits) => `XXXX${digits.replace(/[ \-]/g, "").slice(-4)}`);
  return NAMED.test(text) || document.querySelector("[data-code]") ? plain.replace(SHORT_NUMBER, "••••••") : plain;
}
