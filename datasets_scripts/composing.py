"""Model-written sentences of kinds that the corpora lack: contracts, science, titles, names that look like lists.

They are parsed and labelled like any other text. None of them is about anything real.
"""

import re
from collections.abc import Iterator
from random import Random

_SENTENCES = 3000
_WORDS = {
    "given": "Anya,Bruno,Chidi,Dalia,Emre,Farah,Goran,Hana,Ilse,Jonas,Keiko,Luis,Mirela,Nils,Priya,Rui,Sanna,Tariq",
    "family": "Abara,Bergman,Castell,Dufour,Eze,Falk,Grieg,Haas,Iyer,Jansen,Kovac,Lemos,Moreau,Novak,Quist,Sato,Weiss",
    "firm": "Nordline,Kestrel,Tavira Group,Brightwell,Lumera,Corvane Ltd,Zentek,Marlow Bank,Ferrox,Avanta,Quillon",
    "joined": "Marks and Spencer,Johnson and Johnson,Barnes and Noble,Ernst and Young,Pratt and Whitney,Black & Decker,"
    "Trinidad and Tobago,Bosnia and Herzegovina,Standard and Poor's,Simon and Schuster,Smith and Wesson,"
    "the Food and Drug Administration,the Department of Health and Social Care,Dolce and Gabbana,Antigua and Barbuda",
    "role": "chief executive,president,founder,spokesman,director,chairwoman,treasurer,coach,editor,analyst,engineer",
    "trade": "novelist,surgeon,pianist,geologist,architect,banker,sculptor,botanist,pilot,historian,goalkeeper",
    "origin": "Danish,Kenyan,Brazilian,Korean,Irish,retired,young,Polish,local,Canadian",
    "place": "Porto,Nairobi,Kyoto,Leeds,Quebec,Ghana,Norway,Vietnam,New Zealand,Bavaria,Lima,South Africa,Tallinn",
    "goods": "turbines,ferries,textbooks,sensors,vaccines,bicycles,solar panels,cables,tiles,engines,lenses,fertiliser",
    "metal": "zinc,copper,nickel,lead,cobalt,tin,iron,silver",
    "did": "bought,sold,built,tested,praised,sued,audited,visited,acquired,closed,repaired,funded,inspected,leased",
    "do": "buy,sell,build,test,approve,audit,release,close,repair,fund,inspect,publish,replace,disclose",
    "does": "buys,sells,builds,tests,exports,designs,ships,repairs,stocks,imports,makes,supplies,drops,backs,cuts",
    "thing": "the factory,a new clinic,the archive,two depots,the prototype,its northern branch,the pipeline,a hotel",
    "time": "in 2014,last spring,on Friday,in March,after the strike,two years ago,during the war,in 1987",
    "party": "the Licensee,the Supplier,the Customer,each party,the Contractor,the Landlord,you,the Employee,the Buyer",
    "shall": "shall,must,may,shall not,may not,will,must not,agrees to,is entitled to,is not "
    "required to,shall promptly",
    "duty": "pay the Fees,return all Confidential Information,assign this Agreement,modify the Software,keep records,"
    "give written notice,distribute copies of the Work,maintain insurance,sublet the Premises,indemnify the Company",
    "manner": "within thirty (30) days,without prior written consent,at its own expense,under Section 4.2,in writing,"
    "to any third party,upon request,in accordance with applicable law,for any purpose,before the Effective Date",
    "event": "the Goods are defective,payment is late,this Agreement ends,the law requires it,a claim is made,"
    "the other party agrees,the notice is retained,the Services are suspended",
    "if": "if,unless,provided that,only if,so long as,in the event that,on condition that,except when",
    "never": "under no circumstances,at no time,in no case,on no account,in no way,by no means",
    "agent": "the enzyme,p53,IL-6,the compound,this mutation,the catalyst,insulin,TNF-α,the antibody,caffeine,BRCA1",
    "acts": "inhibits,activates,regulates,blocks,reduces,increases,triggers,cleaves,targets,does not alter,may impair",
    "target": "cell growth,the receptor,glucose uptake,apoptosis,gene expression,NF-κB signalling,blood pressure",
    "setting": "in mice,in vitro,at low doses,in older patients,under hypoxia,(p < 0.05),(Fig. 2),at 37 °C",
    "finding": "these results suggest,we hypothesise,our data indicate,there is no evidence,it remains possible,"
    "earlier studies claimed,we found no sign,it is widely believed,few researchers think,we cannot rule out",
    "avoided": "failed to,refused to,declined to,was unable to,plans to,tried to,promised to,forgot to,hopes to",
    "term": "Affiliate,Software,Territory,Services,Product,Recipient,Confidential Information,Source,You,Net Sales",
    "meaning": "any person who receives the Goods,the programs listed in Schedule 2,the work that is described below,"
    "each entity that signs this Agreement,the countries named in Annex A,all data disclosed by a party",
    "order": "see,keep,attach,read,contact,include,replace,retain,remove,consult,do not alter,please send",
    "paper": "the notice,the enclosed form,a copy of the terms,Section 7,the following text,your name,this file",
    "gave": "fined,paid,charged,offered,lent,sent,awarded,owed,promised,granted,cost,handed",
    "sum": "$5,€300,£2 million,$1.4 billion,a bonus,two warnings,900 dollars,a licence",
    "say": "allege,claim,contend,suspect,fear,maintain,insist,reckon,doubt,believe,argue,suggest,assume,warn,charge,"
    "assert,figure,bet,swear,feel,concede,report,presume,deny",
    "speakers": "critics,police,lawyers,officials,some,many doctors,campaigners,we,the authors,investigators",
    "kin": "brother,daughter,lawyer,partner,successor,teacher,widow,assistant",
}
_PATTERNS = """\
{party} {shall} {duty} {manner}.
{party} {shall} {duty} {if} {event}.
{if} {event}, {party} {shall} {duty} {manner}.
{party} {shall} {duty}, {duty} and {duty}.
{never} shall {party} {duty}.
{never} will {firm} be responsible for {goods} or {goods}.
neither {firm} nor {firm} {did} {thing}.
nothing in this Agreement obliges {party} to {duty}.
{agent} {acts} {target} {setting}.
{agent} and {agent} affect {target}, {target} and {target}.
{finding} that {agent} {acts} {target}.
it is unclear whether {agent} {acts} {target} {setting}.
{firm} {role} {given} {family} {did} {thing} {time}.
former {firm} {role} {given} {family} has joined {firm}.
{origin} {trade} {given} {family} {did} {thing}.
{given} {family}, the {role} of {firm}, {did} {thing} in {place}.
{firm} hired {given} {family}, a {origin} {trade}, {time}.
{family}'s {kin}, {given} {family}, {did} {thing}.
{given} {family} is a {origin} {trade} and {trade}.
{joined} {does} {goods}.
{given} {family} worked for {joined} {time}.
{firm} and {firm} make {goods} and {goods}.
{given}, {given} and {given} visited {place} and {place}.
{firm} {does} {goods}, {goods} and {goods} in {place}.
{firm} {does} and {does} {goods}.
{family} {did}, {did} and {did} {thing}.
{firm} {does} metals such as {metal} and {metal}.
several firms, including {firm} and {firm}, {did} {thing}.
{firm} {avoided} {do} {thing} {time}.
{firm} {does} {goods}.
{family} {did} {thing}.
should {firm} {do} {thing}, {firm} will {do} {thing}.
why did {family} {do} {thing}?
{family} thinks {firm} {did} {thing}.
{firm} reportedly {did} {thing}, according to {family}.
"{term}" means {meaning}.
"{term}" (or "{term}") shall mean {meaning}.
{order} {paper} {manner}.
to {duty}, {order} {paper}.
{paper} shall be treated as though {event}.
to the extent that {event}, {party} {shall} {duty}.
subject to {paper}, {party} {shall} {duty} {manner}.
{party} {shall} {duty}, except where {event}.
{party} acknowledges that {event} and that {party} {shall} {duty}.
{firm} {gave} {party} {sum} {time}.
the {role} {gave} the {trade} {sum}.
{given} {family}, {given} {family} and {given} {family} {did} {thing}.
{firm}, {firm}, {firm} and {firm} {did} {thing} {time}.
{firm} {does}, {does} and {does} {goods}.
{firm} {did} {goods} in {place} and {goods} in {place}.
the {trade} to whom {family} wrote {did} {thing}.
{speakers} {say} the {role} {did} {thing}.
{speakers} {say} {firm} {does} {goods}.
it was {time} that {firm} {did} {thing}.
nobody {did} {thing} {time}.""".splitlines()


def composed() -> Iterator[str]:
    random = Random(0)
    choices = {name: words.split(",") for name, words in _WORDS.items()}
    for _ in range(_SENTENCES):
        sentence = re.sub(r"\{(\w+)\}", lambda slot: random.choice(choices[slot[1]]), random.choice(_PATTERNS))
        yield sentence[0].upper() + sentence[1:]
