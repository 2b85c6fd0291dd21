"""Word classes that the rules consult. Verbs and nouns are lemmas; all are in lower case."""


def words(block: str) -> frozenset[str]:
    """The words of a block of text."""
    return frozenset(block.split())


STOP_WORDS = words("""
    a about after all also an and any are as at be been before being both but by can could did do
    does for from had has have he her him his i if in into is it its just may me might more most
    must my no not now of on one only or other our out over said she should so some such than that
    the their them then there these they this those to too under up us very was we were what when
    where which while who will with would you your 's n't
""")

MONTHS = words("""
    january february march april may june july august september october november december jan. feb.
    mar. apr. jun. jul. aug. sep. sept. oct. nov. dec. jan feb apr aug sep sept oct nov dec
""")
DAYS = words("""
    monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight
""")
DURATIONS = words("""
    second seconds minute minutes hour hours day days week weeks fortnight month months year years
    decade decades century centuries
""")
_TIMES = words("""
    morning afternoon evening night midnight noon midday dawn dusk weekend quarter season spring
    summer autumn winter a.m. p.m. a.m p.m am pm gmt utc o'clock
""")
TIME_NOUNS = MONTHS | DAYS | DURATIONS | _TIMES

NEGATIONS = words("""
    not n't n’t no never neither nor none nobody nothing nowhere no-one hardly scarcely barely
    rarely seldom without cannot
""")

# What follows these is denied, prevented or doubted, so cutting it down claims more, not less.
REVERSING = words("""
    deny refuse fail failure ban prohibit bar prevent stop avoid lack doubt reject oppose forbid
    block halt cease quit dispute refute dismiss exclude exempt outlaw deter discourage refrain
    neglect forget unable unlikely unwilling unaware unclear impossible illegal unlawful reluctant
    absence shortage refusal denial veto boycott abolish restrict limit disallow withhold waive
    opposition resist objection insufficient rule acquit immune ineligible
""")

RETRACTIONS = words("""
    false hoax untrue unfounded baseless disproved debunked discredited retracted overturned quashed
    acquitted exonerated denies denied mistakenly wrongly others
""")

CONDITIONS = words("""
    if unless until till whether provided providing assuming supposing once whenever wherever lest
    barring pending except excepting excluding depending absent without regardless
""")
CONDITION_NOUNS = words("""
    case event condition assumption scenario theory principle absence circumstance exception proviso
    opinion view eye dream nightmare film novel story version paper average respect regard term
    extent sense comparison contrast account estimate
""")

# Adverbs that change whether, how surely or how far a statement holds.
HEDGES = words("""
    allegedly reportedly supposedly purportedly apparently seemingly ostensibly presumably reputedly
    possibly probably potentially likely unlikely conceivably arguably hopefully ideally
    theoretically hypothetically technically nominally virtually practically effectively essentially
    nearly partly partially largely mostly mainly chiefly primarily predominantly generally usually
    typically normally commonly ordinarily occasionally temporarily provisionally tentatively
    conditionally formerly previously originally initially falsely wrongly wrongfully mistakenly
    erroneously incorrectly fraudulently illegally unlawfully improperly unfairly unsuccessfully
    vainly accidentally inadvertently unintentionally unwittingly unknowingly jokingly sarcastically
    only merely solely exclusively roughly approximately narrowly slightly marginally poorly badly
    differently similarly equally respectively jointly indirectly relatively comparatively
    unofficially symbolically figuratively posthumously prematurely early overly excessively
    insufficiently inadequately negatively positively adversely favourably favorably seriously
    fatally mentally physically sexually legally financially politically morally daily weekly
    monthly quarterly yearly annually hourly evidently loosely fully completely entirely totally far
    thinly sparsely lightly increasingly
""")
# The adverbs that can go although they do not end in -ly.
LIGHT_ADVERBS = words("""
    also now already then however again even still indeed meanwhile moreover furthermore
    nevertheless nonetheless therefore thus hence anyway today yesterday tonight overnight soon
    later just quite very ever
""")
INTENSIFIERS = words("very really extremely highly quite deeply truly particularly especially")
# Verbs that are incomplete without a manner: "behaved badly", "fared well".
MANNER_VERBS = words("""
    be do go behave act treat fare perform react respond live feel look take think speak word phrase
    bode come get sell rank rate view regard receive end turn move trade dress
""")

# Adjectives without which the noun would name something else, or be plainly asserted.
NOUN_CHANGERS = words("""
    former ex late erstwhile onetime one-time then past previous prior future prospective potential
    possible probable likely apparent alleged putative would-be so-called self-styled suspected
    self-proclaimed fake false bogus counterfeit phony phoney mock faux sham spurious fraudulent
    artificial synthetic imitation virtual fictional fictitious imaginary hypothetical theoretical
    mythical abortive failed futile vain near quasi pseudo partial deputy vice assistant associate
    acting interim temporary provisional preliminary tentative honorary shadow junior draft nominal
    attempted proposed planned expected projected predicted estimated reported supposed purported
    presumed assumed perceived claimed rumoured rumored intended threatened promised aborted foiled
    botched thwarted cancelled canceled abandoned rejected defeated retired ousted deposed sacked
    outgoing incoming aspiring budding pending forged faked staged simulated stolen missing lost
    accused disputed discredited defunct mistaken illegal illicit improper inappropriate indecent
    invalid incorrect inaccurate inadequate insufficient incomplete impossible irregular wrong
    wrongful accidental defective faulty dead same other another different similar separate opposite
    only sole next last first second third final average median total net gross annual monthly
    weekly daily hourly quarterly minimum maximum such certain half original alternative rival
    double suspect high low poor bad negative positive adverse free excessive rising falling growing
    increasing increased reduced declining north south east west prime civil human real foreign
    armed social natural general public nuclear mental criminal sexual chemical biological solar
    black white grand supreme middle fiscal same-sex intellectual central international rough
    anecdotal straight consecutive successive native red green yellow blue global approximate
    confirmed known initial mandatory voluntary
""")
# Adjectives that only add colour. Any other may say which kind is meant: "renewable energy".
DESCRIPTIVE = words("""
    new top major popular famous large huge massive small tiny big giant vast enormous key young old
    elderly leading local nearby recent upcoming powerful strong serious severe successful
    controversial prominent historic special beautiful stunning spectacular dramatic impressive
    remarkable extraordinary amazing brilliant excellent great iconic legendary renowned veteran
    well-known notorious infamous busy brief lengthy tall heavy fierce bitter tragic horrific brutal
    devastating terrible emotional angry fresh modern ancient traditional innovative comprehensive
    extensive significant substantial considerable important crucial vital sharp sudden surprise
    prestigious exclusive unique detailed formal official urgent widespread wealthy remote quiet
    sleepy picturesque lavish ambitious bold
""")
QUANTIFIERS = words("""
    few fewer little less least many much more most several some all every each any both either
    enough numerous various multiple countless only half
""")
# These make a claim about all of a set, so whatever narrows the set must stay.
UNIVERSALS = words("""
    enough all every each any few fewer most only sole both everyone everybody everything anyone
    anybody complete entire anything first last second third fourth fifth next half majority
    minority percent %
""")

# Nouns that say nothing without their modifiers.
EMPTY_NOUNS = words("""
    thing way time place level rate side manner basis role part kind type sort form number amount
    range variety series matter issue question point case fact idea sense degree extent effect
    impact influence result reason cause purpose aim goal need lack condition situation position
    status state nature quality size scale area field sector industry term one end start step stage
    phase period age order line use value share source factor aspect element example sign chance
    risk possibility likelihood ability right access approach attitude change difference increase
    decrease rise fall drop decline growth reduction cut interest attention emphasis focus pressure
    responsibility link relation relationship connection support demand call contribution reference
    response reaction solution answer alternative exception substitute replacement candidate
    favourite favorite target victim member cost price figure record high low majority minority
    percentage proportion ground hand eye light mind heart view note speed pace distance system
    process activity behaviour behavior measure action effort attempt bid move claim charge count
    sentence involvement participation return equivalent version news world space force power body
    confidence faith belief stake shift boost blow setback room scope potential capacity desire
    appetite preference advantage benefit key threat progress success look feeling direction base
    root origin tie location person people freeze cap curb crackdown plan deal proposal lot bit
    couple problem concern interview route mile kilometre kilometer km metre meter yard foot inch
""")

# Verbs that are complete in the active with nothing after them.
COMPLETE_VERBS = words("""
    die perish drown collapse crash explode erupt sink derail capsize resign retire surrender escape
    flee disappear vanish survive recover win rise fall drop decline increase decrease grow climb
    surge soar plunge jump slump tumble improve rally reopen protest marry arrive return testify
    apologise apologize gather meet clash perform speak wed split graduate quit overturn collide
    strike riot debut launch open close slip gain slow expand shrink spread
""")
# Verbs that are complete in the passive with nothing after them.
COMPLETE_PASSIVES = words("""
    arrest detain kill murder injure wound hurt shoot stab attack assault rape rob burgle kidnap
    abduct rescue evacuate destroy damage demolish jail imprison execute convict sentence charge
    indict fine sack fire suspend cancel postpone delay release announce launch unveil publish
    approve honour honor steal hospitalize hospitalise seize capture defeat elect close reopen open
    recover discover bury beat hack vandalize vandalise flood disrupt acquit free deport question
    interview dismiss reject confirm complete repair restore sign adopt extinguish recall ambush
    bomb raid loot burn crush bite sting poison evict promote ordain crown inaugurate sell
""")
# Verbs that want a place or a goal after their object.
PLACING_VERBS = words("""
    put place set lay keep leave bring take get give send throw spend cast draw turn pull push catch
    shed have make
""")
# Nouns that an infinitive completes. After any other, it only gives a purpose.
INFINITIVE_NOUNS = words("""
    plan attempt bid effort decision order right power ability chance opportunity permission
    intention desire willingness refusal failure need way time call proposal offer promise pledge
    threat request demand pressure duty obligation responsibility option freedom capacity authority
    mandate licence license incentive reason move push drive campaign plot conspiracy scheme
    deadline commitment determination tendency courage potential race struggle fight battle urge
    temptation approval go-ahead invitation application motion resolution petition vote intent
    mission quest place person people man woman thing one something nothing anything lot money room
    position agreement deal bill legislation law measure step action amendment requirement
    recommendation aim hope seek want look intend vow appeal prepare help work fail
""")
# Verbs that an object and an infinitive complete: "urged them to leave".
CONTROL_VERBS = words("""
    ask tell urge order force allow enable permit persuade convince encourage invite want expect
    require cause help lead prompt compel press push pressure advise warn call use take need have
    get be leave give choose select pick name appoint hire challenge teach authorise authorize come
    go
""")
# Verbs whose whole news may be their time.
TIMED_VERBS = words("""
    be begin start end come occur happen take last schedule expect due bear date hold set spend wait
    expire run continue remain found establish build make go plan slate do
""")

_SELECTING = {
    "at": "aim look point direct estimate value price stand arrive target hint peak",
    "on": """
        rely depend focus concentrate base impose blame congratulate comment insist embark call
        urge inflict bestow confer agree decide brief advise bet model centre center
    """,
    "in": """
        result involve engage invest participate believe specialise specialize succeed implicate
        include shoot stab hit
    """,
    "for": """
        blame thank praise criticise criticize ask call apply wait pay account mistake exchange
        swap trade substitute prepare qualify search look nominate name opt vote sue jail fine
        sentence punish arrest want buy sell
    """,
    "from": """
        prevent stop ban bar keep protect save prohibit deter discourage distinguish separate
        remove withdraw exclude exempt suffer benefit stem range derive resign differ free suspend
        expel recover steal
    """,
    "with": """
        charge provide supply replace compare combine link associate confuse equip present fill
        share merge deal cope comply agree meet credit threaten diagnose connect help team
    """,
    "of": "accuse convict suspect acquit clear deprive rob strip inform warn remind assure rid",
    "to": """
        give send sentence link compare attribute owe sell hand transfer submit refer return add
        subject expose limit restrict reduce raise cut lower bring take donate award lead move
    """,
    "as": """
        describe regard see name appoint identify treat use view elect serve act work select choose
    """,
    "against": "warn caution advise protect defend vote guard discriminate file",
    "about": "warn ask tell inform question worry",
    "before": "appear go come bring testify lay",
    "over": "choose favour favor prefer",
    "by": "follow cause own lead replace succeed precede accompany mean surround",
}
SELECTED = frozenset(
    (verb, preposition) for preposition, verbs in _SELECTING.items() for verb in verbs.split()
)
"""Verbs with a preposition that introduces one of their arguments."""

ACCUSING = words("""
    charge accuse convict guilty sentence jail arrest indict fine sue suspect allege blame criticise
    criticize apologise apologize warn investigate punish condemn
""")

# Reporting verbs that leave the reader believing what is reported.
NEUTRAL_REPORTS = words("say announce report confirm tell add reveal show state note learn find")
SPEECH_VERBS = NEUTRAL_REPORTS | words("""
    claim allege insist argue warn write believe think suggest predict estimate maintain contend
    assert admit hear testify explain complain declare stress fear hope feel reckon
""")
# Sources whose plain statements of fact the news itself repeats as fact.
NEUTRAL_SOURCES = words("""
    official authority police spokesman spokeswoman spokesperson report study survey datum data
    figure statistics research researcher record document filing release statement announcement
    company firm agency department office service ministry bureau council organiser organizer
    firefighter deputy sheriff trooper officer coroner medium media newspaper paper website club
    bank airline hospital university school publicist representative news source captain sergeant
    sgt. lt. capt. lieutenant detective inspector ceo executive commission board
""")
# A statement that holds one of these is a judgement or a guess.
CONTESTED = words("""
    should must ought need might could may would want hope believe think feel fear deserve seem
    appear likely unlikely wrong right good bad better best worse worst fair unfair illegal unlawful
    guilty innocent responsible blame fault lie liar corrupt terrorist militant rebel insurgent
    drunk intoxicated fail safe unsafe dangerous harmful risk link too important necessary essential
    enough ready committed successful
""")
# To say who did one of these is to accuse them.
OFFENCES = words("""
    steal rob murder kill rape assault abuse stab attack torture violate breach cheat bribe smuggle
    threaten shoot beat fire bomb defraud cause punch strangle kidnap hit strike break flee try
    attempt plot conspire hack forge sell force use admit confess
""")
PARTIES = words("""
    rebel militant insurgent terrorist activist critic opponent opposition supporter campaigner
    protester lawyer attorney prosecutor prosecution defence defense plaintiff defendant lawsuit
    complaint union party regime army military state rumour rumor tabloid propaganda group
    government
""")
PRONOUNS = words("""
    i me my mine we us our ours you your yours he him his she her hers it its they them their theirs
    such so others another former latter
""")
