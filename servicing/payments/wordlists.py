"""The words of a transfer request that are nobody's name, in English, Hinglish and Hindi. Pure."""

from finance.words.folding import word_set

SENDING = word_set(
    """send sending transfer transfers tranfer trasfer transfr remit wire bhej bhejo bhejna bhejne bhejiye bhejdo bhejde
    bhejein bhejdijiye bhijwa भेज भेजो भेजना भेजने भेजिए भेजिये भेजें भेजदो भिजवा ट्रांसफर"""
)
# They also pay a bill or make a change, so they mean a transfer only beside a payee.
PAYING = word_set("pay give move kar kardo karo de dedo dena dene daal daalo dal dalo कर करो दे देना देने डाल डालो पे")
MONEY = word_set("money funds cash amount paisa paise rakam rupaye rupay rupees rupee rs inr पैसे पैसा रकम राशि रुपये रुपए")
JOINING = word_set("and or aur ya plus also और या")
RELATIONS = word_set(
    """friend brother sister mother father mom mum dad wife husband son daughter uncle aunt aunty cousin landlord
    colleague dost behen mummy papa didi दोस्त बहन मम्मी पापा दीदी"""
)
BANKS = word_set("hdfc sbi icici axis kotak pnb canara idfc indusind idbi baroda bob rbl federal hsbc")
# They tie a message to the transfer under discussion.
CONTINUING = word_set(
    """it that instead no not actually sorry rather meant mean but change wait wrong nahi nahin balki jagah ise
    नहीं बल्कि जगह इसे"""
)
# Whatever holds one of these is about an account with us or a document, and is no transfer to a payee.
OUR_OWN = word_set(
    """loan loans emi emis card cards bill bills due dues overdue prepay prepayment principal tenure interest foreclose
    foreclosure instalment installment instalments statement certificate letter schedule noc kfs pdf document balance
    outstanding minimum penalty charge charges fee fees close closure reduce lower shorten clear settle finish save
    cut bring lessen decrease shrink avoid catch cover lump lumpsum advance part partial early sooner lender kestrel
    towards agent human executive manager person support sms otp email link kist kisht pl hl vl cc gold
    लोन कार्ड बिल किस्त ईएमआई बकाया ब्याज स्टेटमेंट प्रीपेमेंट अवधि"""
)
FILLER = (
    SENDING
    | PAYING
    | MONEY
    | JOINING
    | CONTINUING
    | word_set(
        """a an the to of at in on by via with through using use over from as is are am was be i me my we our you your
        he she his her him them their they this these those one ones want wanna need would like id ill im will shall
        should can could please pls plz kindly just now today right away immediately urgently asap quickly quick fast
        straight again once make do does go ahead let lets put keep try get yes yeah yep ok okay sure hi hello hey oh
        thanks thank sir madam mr mrs ms miss dr shri smt ji only exactly some another extra more about around back off
        up out so then than payment payee beneficiary recipient new add saved named called name holder bank branch
        account acct ac acc c no number num ending ends end last digits digit ifsc code upi imps vpa same previous
        before usual earlier who whose which has have there here said say it its thats oops correct correction should
        hidden roughly approx approximately maybe guy help set someone somebody each both total switch
        ko ke ka ki se me mein par pe hai hain ho do dijiye dijie kijiye karna karne karni karein kardijiye mujhe mere
        meri mera main wala wale wali waala waale waali vala vale abhi aaj turant jaldi zara bhai bhaiya haan ha han
        lekin toh bas sirf unko unhe usko use isko khate khata naam chahiye chahta chahti hoon hun na aap kya sakte
        को के का की से में पर है हैं हो दो दें दीजिए दीजिये कीजिए करना करने करें मुझे मेरे मेरी मेरा मैं वाला वाले वाली अभी आज तुरंत
        जल्दी ज़रा जी भाई हां लेकिन तो बस सिर्फ उनको उन्हें उसको खाते खाता नाम बैंक शाखा ब्रांच चाहिए चाहता चाहती हूं कृपया आप क्या
        सकते नंबर यूपीआई आईएमपीएस आईडी भुगतान पेमेंट"""
    )
)
ORDINALS = {
    word: place
    for place, words in enumerate(
        (
            "first 1st former pehla pehle pehli pahla pahle पहला पहले पहली",
            "second 2nd latter doosra dusra doosre dusre doosri dusri दूसरा दूसरे दूसरी",
            "third 3rd teesra tisra teesre तीसरा तीसरे तीसरी",
            "fourth 4th chautha चौथा",
            "fifth 5th",
        )
    )
    for word in word_set(words)
}
