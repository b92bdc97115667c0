"""The words with which people spell, in English, in Hindi and in Hindi written in Latin letters."""

from servicing.payments.spelling.identifiers import Kind


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def table(text: str) -> dict[str, str]:
    """From "A alpha alfa, B bravo": each meaning, and then its words."""
    return {word: meaning for meaning, *spellings in map(str.split, text.split(",")) for word in spellings}


HINDI_DIGITS = table(
    "0 shunya shoonya sunya sifar शून्य ज़ीरो जीरो, 1 ek एक, 2 do दो, 3 teen तीन, 4 char chaar चार,"
    "5 panch paanch पांच पाँच, 6 chhe chhah chah che cheh chheh छह छः छे, 7 saat सात, 8 aath ath आठ, 9 nau नौ"
)
DIGITS = HINDI_DIGITS | table(
    "0 zero nought, 1 one, 2 two, 3 three, 4 four, 5 five, 6 six, 7 seven, 8 eight, 9 nine niner"
)
TEENS = table(
    "10 ten, 11 eleven, 12 twelve, 13 thirteen, 14 fourteen, 15 fifteen, 16 sixteen, 17 seventeen, 18 eighteen,"
    "19 nineteen"
)
TENS = table("2 twenty, 3 thirty, 4 forty, 5 fifty, 6 sixty, 7 seventy, 8 eighty, 9 ninety")
REPEATS = table("2 double डबल, 3 triple treble ट्रिपल")
LETTERS = table(
    "A alpha alfa ए, B bravo bee बी, C charlie cee सी, D delta dee डी, E echo ई, F foxtrot eff ef एफ एफ़, G golf gee जी,"
    "H hotel aitch एच, I india आई, J juliet juliett जे, K kilo के, L lima एल, M mike एम, N november एन,"
    "O oscar oh ओ, P papa पी, Q quebec क्यू, R romeo आर, S sierra ess एस, T tango tee टी, U uniform यू, V victor वी,"
    "W whiskey whisky डब्ल्यू, X xray एक्स, Y yankee वाई, Z zulu zed zee ज़ेड जेड"
)
# Everyday words too, so they are not held against an identifier that is already whole.
EVERYDAY = words("a i oh one do ek hotel india mike victor papa november के जी दो एक")
BEFORE_DO = words("kar bhej de daal dal badal कर भेज दे डाल बदल to please")
BESIDE_A_DIGIT = words("double triple digit ank nahi nahin jagah अंक नहीं जगह")
# "S as in Surat", and "Surat wala S".
WORD_AFTER = (("as", "in"), ("as", "for"), ("for",), ("like",), ("jaise",), ("se",))
WORD_BEFORE = words("wala waala")

# Passed over between the characters of an identifier.
PAUSES = words(", . - – — … : ; ! ' \" “ ” ( ) । um uh er hmm then phir capital small")
RETRACTIONS = words("no sorry nahi nahin wait actually correction rather oops matlab galat mean नहीं सॉरी")
DENIALS = words("not isnt wrong galat nahi nahin गलत ग़लत नहीं")
BEFORE_MONEY = words("₹ rs inr")
AFTER_MONEY = words(
    "rupees rupee rupaye rupay rupaiye rs inr hundred thousand lakh lakhs lac crore sau hazaar hazar "
    "रुपये रुपए सौ हज़ार हजार लाख करोड़"
)

LABELS = {
    Kind.IFSC: words("ifsc आईएफएससी"),
    Kind.ACCOUNT: words("account acct acc ac khata khaata खाता खाते अकाउंट"),
    Kind.UPI: words("upi vpa यूपीआई"),
}
NOT_ACCOUNTS = words("phone mobile contact whatsapp call card aadhaar aadhar reference ref utr amount फोन फ़ोन मोबाइल")
# What may stand between a label and its value.
LINKS = PAUSES | words("is it its number no num code id hai h # = the be should will was नंबर संख्या कोड है")

# These let four small letters, apart from their digits, start an IFSC with no label.
BANK_CODES = words("hdfc sbin icic utib kkbk punb cnrb ubin idib yesb idfb indb bkid ioba fdrl mahb cbin ibkl barb")
HANDLES = words("okhdfc okhdfcbank okicici oksbi okaxis ybl ibl axl apl yapl paytm upi ptyes ptsbi pthdfc ptaxis")
MARKS = table(". dot point डॉट, _ underscore, - dash hyphen")
# What may come just before a spoken UPI ID without being a part of it.
BEFORE_UPI_ID = words(
    "to is it its id upi vpa pay send use try on at for the ko hai rupees rupaye thousand hundred and or yes ok"
)

ORDINALS = table(
    "1 first 1st pehla pahla पहला, 2 second 2nd doosra dusra दूसरा, 3 third 3rd teesra tisra तीसरा,"
    "4 fourth 4th chautha चौथा, 5 fifth 5th paanchva panchva पांचवां, 6 sixth 6th, 7 seventh 7th, 8 eighth 8th,"
    "9 ninth 9th, 10 tenth 10th, 11 eleventh 11th, 12 twelfth 12th, 13 thirteenth 13th, 14 fourteenth 14th,"
    "15 fifteenth 15th, 16 sixteenth 16th, 17 seventeenth 17th, 18 eighteenth 18th"
)
LAST = words("last final aakhri akhri aakhiri आखिरी आख़िरी अंतिम")
ENDS = words("ends ending")
STARTS = words("starts starting begins beginning")
UNITS = table("digit digit digits ank अंक, letter letter letters akshar अक्षर, character character characters number")
