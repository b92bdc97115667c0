"""Spells numbers out, so that round trips can be tested. The word lists are independent of the product's."""

ENGLISH = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen""".split()  # noqa: SIM905
ENGLISH += [
    tens + (f"-{ENGLISH[unit]}" if unit else "")
    for tens in ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
    for unit in range(10)
]
_HINDI = """
शून्य एक दो तीन चार पाँच छह सात आठ नौ दस ग्यारह बारह तेरह चौदह पंद्रह सोलह सत्रह अठारह उन्नीस
बीस इक्कीस बाईस तेईस चौबीस पच्चीस छब्बीस सत्ताईस अट्ठाईस उनतीस तीस इकतीस बत्तीस तैंतीस चौंतीस पैंतीस छत्तीस सैंतीस अड़तीस उनतालीस
चालीस इकतालीस बयालीस तैंतालीस चौवालीस पैंतालीस छियालीस सैंतालीस अड़तालीस उनचास
पचास इक्यावन बावन तिरपन चौवन पचपन छप्पन सत्तावन अट्ठावन उनसठ साठ इकसठ बासठ तिरसठ चौंसठ पैंसठ छियासठ सड़सठ अड़सठ उनहत्तर
सत्तर इकहत्तर बहत्तर तिहत्तर चौहत्तर पचहत्तर छिहत्तर सतहत्तर अठहत्तर उन्यासी
अस्सी इक्यासी बयासी तिरासी चौरासी पचासी छियासी सत्तासी अट्ठासी नवासी
नब्बे इक्यानवे बानवे तिरानवे चौरानवे पचानवे छियानवे सत्तानवे अट्ठानवे निन्यानवे
"""
_HINGLISH = """
shunya ek do teen char paanch chhe saat aath nau das gyarah barah terah chaudah pandrah solah satrah atharah unnis
bees ikkis bais teis chaubis pachees chhabbis sattais atthais untis tees iktis battis taintis chauntis paintis chhattis
saintis adtis untalis chalis iktalis bayalis taintalis chawalis paintalis chhiyalis saintalis adtalis unchas
pachas ikyawan bawan tirpan chauwan pachpan chhappan sattawan atthawan unsath saath iksath basath tirsath chausath
painsath chhiyasath sadsath adsath unhattar sattar ikhattar bahattar tihattar chauhattar pachhattar chhihattar sathattar
athhattar unasi assi ikyasi bayasi tirasi chaurasi pachasi chhiyasi sattasi atthasi nawasi nabbe ikyanve banve tiranve
chauranve pachanve chhiyanve sattanve atthanve ninyanve
"""
HINDI, HINGLISH = _HINDI.split(), _HINGLISH.split()

_INDIAN = (10**7, 10**5, 10**3, 100)
LANGUAGES = {
    "english": (ENGLISH, dict(zip(_INDIAN, ("crore", "lakh", "thousand", "hundred"), strict=True)), "rupees"),
    "western": (ENGLISH, {10**9: "billion", 10**6: "million", 10**3: "thousand", 100: "hundred"}, "rupees"),
    "hindi": (HINDI, dict(zip(_INDIAN, ("करोड़", "लाख", "हज़ार", "सौ"), strict=True)), "रुपये"),
    "hinglish": (HINGLISH, dict(zip(_INDIAN, ("crore", "lakh", "hazaar", "sau"), strict=True)), "rupaye"),
}


def spell(number, language):
    below_hundred, scales, _ = LANGUAGES[language]
    for scale, name in scales.items():
        if number >= scale:
            head, rest = f"{spell(number // scale, language)} {name}", number % scale
            joint = " and " if language == "western" and rest < 100 else " "
            return head + joint + spell(rest, language) if rest else head
    return below_hundred[number]


def spell_rupees(number, language):
    return f"{spell(number, language)} {LANGUAGES[language][2]}"
