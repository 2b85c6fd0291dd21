"""What sort of thing a noun names, which decides what can modify it and how it is referred to."""

import re

from treepress.models.clauses.tokens import NAMES, Tokens


def word_set(words: str) -> frozenset[str]:
    """The words of a table that is written as running text."""
    return frozenset(words.split())


_PEOPLE = word_set("""
    accountant accused actor actress administrator adult adviser advisor agent aide alumnus
    ambassador amateur analyst anchor applicant architect assailant assistant athlete attacker
    attorney aunt author baby bachelor baker banker barrister batsman beauty biker billionaire
    bishop blogger bomber boss bowler boxer boy boyfriend bride broadcaster brother builder burglar
    butcher buyer bystander campaigner candidate captain cardinal carpenter celebrity ceo chair
    champion chancellor chef chief child citizen civilian cleric clerk client coach co-founder
    co-star colleague colonel commander commentator commissioner commuter composer conductor
    consultant consumer constable contestant cook cop coroner correspondent councillor counsel
    couple cousin creator cricketer critic curator customer dad dancer daughter dealer dean
    defendant defender delegate democrat deputy designer detective developer diplomat director diver
    doctor driver editor emperor employee engineer entrepreneur envoy executive expert explorer fan
    farmer father fighter filmmaker firefighter footballer forward founder friend gardener general
    girl girlfriend goalkeeper golfer governor graduate granddaughter grandfather grandmother
    grandson guard guest guide guy head heir hero hiker host hunter husband immigrant infant inmate
    inspector instructor inventor investigator investor judge junior keeper kid killer king lady
    landlord lawmaker lawyer leader lecturer legend lieutenant linebacker lover magistrate manager
    mayor mechanic member merchant midfielder migrant militant millionaire miner minister mom monk
    mother mp mum murderer native neighbor neighbour nephew niece nominee nun nurse offender officer
    official opponent organiser organizer owner painter parent participant partner passenger
    passer-by passerby pastor patient pedestrian pensioner people performer person philosopher
    photographer pilot pioneer pitcher player plumber poet police pope predecessor premier presenter
    president priest prince princess principal prisoner producer professor prosecutor protester
    pupil quarterback queen rapper rebel receiver referee refugee reporter representative republican
    researcher resident rider robber rookie runner sailor scholar secretary senator senior sergeant
    sheriff shopper singer singer-songwriter sister skipper soldier solicitor son songwriter speaker
    spokesperson spouse star striker student successor superintendent superstar supervisor supporter
    surgeon survivor suspect tailor teacher teammate teen teenager tenant thief toddler trader
    trainer traveler traveller treasurer tycoon uncle veteran vicar victim villager visitor
    volunteer voter waiter waitress widow wife winger winner witness worker wrestler writer
    youngster youth
""")
_PERSON_ENDING = re.compile(
    r"(?<!tw|wr|wa|he)(?<!ass)(?<=...)ist$(?<![kty]list)|[crd]ian$|..man$|^man$|-old$"
)
_GROUPS = word_set("""
    agency airline alliance army association authority automaker band bank board body brand
    broadcaster business carmaker carrier chain charity club coalition commission committee company
    conglomerate corporation council court crew department developer distributor division family
    federation firm force foundation fund giant government group institute institution insurer jury
    lender maker manufacturer ministry network operator organisation organization outfit panel
    parliament party producer provider publisher regulator retailer side society squad staff startup
    subsidiary supplier team union unit university utility venture watchdog
""")
_PLACES = word_set("""
    airport area bay beach borough building camp campus capital castle center centre church city
    coast colony community country county district estate factory farm field forest harbor harbour
    headquarters hill home hospital hotel house hub island kingdom lake mine mountain municipality
    museum nation neighborhood neighbourhood office palace park peninsula place plant port prison
    province region republic resort restaurant river road room school settlement shop site square
    stadium state station store street suburb territory town township valley venue village
""")
TIMES = word_set("""
    monday tuesday wednesday thursday friday saturday sunday january february march april may june
    july august september october november december jan feb mar apr aug sep sept oct nov dec today
    yesterday tomorrow tonight morning afternoon evening night day week weekend month year decade
    century season spring summer autumn winter hour minute moment time quarter a.m. p.m. am pm
""")
# These take "some", never "a".
MASS = word_set("""
    advice aid air alcohol ash beer blood bread cash clothing coal coffee concrete content damage
    data debris dust earth electricity energy equipment evidence flour food footage fruit fuel
    funding furniture gas glass gold grain grass heat help ice information jewellery jewelry
    knowledge land legislation luggage machinery mail material meat metal milk money mud music news
    oil paint plastic pollution power rain research rice rubbish salt sand sewage silver smoke snow
    software soil soup steel stuff sugar tea timber traffic training violence waste water weather
    wheat wine wood wool work
""")
# "A dozen of the men" is about men.
AMOUNTS = word_set("""
    all billion both couple dozen each few half handful hundred lot majority many million most much
    none number pair percent plenty score series several some thousand total %
""")
_PLURAL_ANYWAY = word_set("people police cattle staff personnel")
_ENTITY_SORTS = {"PERSON": "person", "ORGANIZATION": "group", "LOCATION": "place"}


def sorts_of(tokens: Tokens, noun: int) -> set[str]:
    """Which of person, group, place, time and thing a noun may be; none for an unknown name."""
    lemma, word, tag = tokens.lemma(noun), tokens.word(noun), tokens.tags[noun]
    if entity := _ENTITY_SORTS.get(tokens.parse.entities[noun]):
        return {entity}
    if (
        lemma in TIMES
        or word in TIMES
        or word.rstrip(".") in TIMES
        or (tag == "CD" and _is_date(tokens, noun))
    ):
        return {"time"}
    forms = {lemma, word, word.removesuffix("s"), lemma.rpartition("-")[2]}
    tables = {"person": _PEOPLE, "group": _GROUPS, "place": _PLACES}
    found = {sort for sort, table in tables.items() if forms & table}
    if not found and _PERSON_ENDING.search(lemma):
        return {"person"}
    return found or (set() if tag in NAMES else {"thing"})


def is_plural(tokens: Tokens, noun: int) -> bool:
    """Whether a noun takes "are". The United States and Reuters do not."""
    if tokens.tags[noun] == "NNPS":
        return tokens.parse.entities[noun] not in ("LOCATION", "ORGANIZATION")
    return tokens.tags[noun] == "NNS" or tokens.word(noun) in _PLURAL_ANYWAY


def _is_date(tokens: Tokens, number: int) -> bool:
    year = re.fullmatch(r"(1[0-9]|20)[0-9]{2}s?", tokens.word(number))
    return bool(year) or tokens.word(number - 1) in TIMES
