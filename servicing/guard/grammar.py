"""The small words that hold a sentence together, in English, Hinglish and Hindi."""

from finance.words.folding import word_set

# Words that name nothing. Any other word next to a figure or its label may be naming something else.
DETERMINERS = word_set(
    """a an the your this that these those its their our my each every any another aapka aapki aapke apka apki apke
    आपका आपकी आपके इस यह"""
)
COPULAS = word_set("is are was were be been being comes come stands stand amounts works equals it's that's")
PREPOSITIONS = word_set(
    """of in on at for from to by as with within over under about around into against across through per than since
    during without off out above below between ka ki ke ko se par pe mein me liye tak का की के को से पर में लिए तक"""
)
FILLERS = word_set(
    """i we you it they he she there here me us them i'm i've i'll i'd we've we'll we're you've you're there's
    here's have has had having do does did am not no yes so just only also again even ever both all such some more
    less extra further additional other same own very quite much many well too what which who how when where why
    whether about around approx approximately roughly nearly almost exactly precisely rounded flat standard
    applicable actual exact small one time off single plain simple basic base upfront equated fresh estimated
    expected good great news please kindly team colleague soon nothing everything something someone anything
    instead however unfortunately thanks thank sure okay ok note see show shows check confirm look looks get gets
    give gives make makes making take takes taking bring brings put puts need needs want wants like means mean
    cover carry carries attract attracts apply applies incur incurs add adds run runs set sits let know should
    shall might amount amounts figure figures sum value number numbers date dates day days month months month's
    year years period option options choice way case result breakdown detail details summary record records system
    schedule plan level rupee rupees rs inr paise percent cent worth id personal home housing car vehicle auto
    education gold business hai hain ho hota hoti hote hua hui hue hongi kar karna karne karte karke karen kiya
    kiye ki gaya gayi gaye raha rahi rahe aap aapko aapne yeh ye woh vo is ji haan nahi bhi hi sirf lagbhag kareeb
    rakam rashi rupaye rupay mahine lagega lagta lagegi banta banti jo ne ek di diya है हैं हो होता होती होते हुआ
    हुई हुए कर करना करने करते करके करें किया किए गया गई गए रहा रही रहे आप आपको आपने ये वह उस जी हां नहीं भी ही
    सिर्फ केवल लगभग करीब राशि रकम रुपये रुपए महीने तारीख लगेगा लगता बनता बनती जो ने एक दी दिया"""
)
# Terms in their verb forms, which describe the figure after them: "a ₹50,000 prepayment saves ₹16,390".
VERBS = word_set("save saves saving prepay prepaying close closes closing owe owes leave leaves leaving")

# Each of these starts a new clause.
CONJUNCTIONS = word_set(
    """and but or so because while whereas although though plus which that's if unless when whether including
    excluding includes include included comprises comprising covers covering meaning with otherwise alternatively
    aur lekin magar ya kyunki toh agar jabki jisme jismein और लेकिन मगर या क्योंकि तो अगर यदि जबकि जिसमें जिससे तथा
    एवं यानी yaani yani"""
)
CONJUNCTIONS |= {"consists of", "consisting of", "made up of"}

HEDGES = word_set("about around approx approximately roughly nearly almost exactly just only some lagbhag लगभग करीब")
# What a figure is set against: "X instead of Y".
COMPARISONS = frozenset(
    {"instead of", "rather than", "compared with", "compared to", "in place of", "versus", "vs", "than", "against"}
)
# Phrases that mean less than their words suggest.
IDIOMS = """instead of, rather than, compared with, compared to, in place of, comes to, come to, came to,
    amounts to, works out to, works out at, work out to, due to, set up, made up of, consists of, consisting of,
    look up, looked up, pull up, pulled up, as well as, along with, based on, according to, thanks to, i can,
    we can, in case, in that case, in this case, in your case, of course, as a result, at all, go ahead,
    going ahead, once more, once again, mein se, में से, ke liye, के लिए, break down, breaks down, broken down,
    make sure, make up, makes up, making up, as soon as, a lot, up to date, in terms of, on top, on top of,
    on time, call it, keep in mind, bank account"""

KNOWN = (
    DETERMINERS
    | COPULAS
    | PREPOSITIONS
    | FILLERS
    | HEDGES
    | COMPARISONS
    | {":", "=", "→"}
    | {idiom.strip() for idiom in IDIOMS.split(",")}
)
