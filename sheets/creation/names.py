"""Names and natures for characters who are dealt rather than written."""

FIRST = (
    "Ada", "Bram", "Cora", "Dov", "Edie", "Fausto", "Greer", "Hollis", "Inez", "Jory", "Kazimir",
    "Lupe", "Mabel", "Nils", "Odile", "Pilar", "Quentin", "Rosalind", "Silas", "Tamsin", "Ulla",
    "Vesna", "Wendell", "Xiomara", "Yancey", "Zelda", "Anselm", "Birdie", "Cosmo", "Delphine",
    "Emmett", "Freya", "Gideon", "Hester", "Ignacio", "Juno", "Kit", "Leander", "Marguerite",
    "Noor", "Oswin",
)  # fmt: skip
LAST = (
    "Quill", "Lantry", "Pell", "Abramov", "Strand", "Ibarra", "Mallory", "Teague", "Salcedo",
    "Penhale", "Novosel", "Arrieta", "Crane", "Hedlund", "Marchand", "Ochoa", "Rook", "Ferrar",
    "Whitlock", "Carne", "Sundberg", "Kosir", "Ames", "Duarte", "Fallon", "Garrity", "Hale",
    "Iverson", "Jessop", "Keane", "Lisle", "Mott", "Nash", "Orr", "Pryor", "Ransom", "Sayre",
    "Tolliver", "Urquhart", "Vane", "Wray", "Yardley", "Zeller",
)  # fmt: skip
CONCEPTS = (
    "Night-shift nurse who never clocked out",
    "Union organiser, dead since the strike of 1913",
    "Card counter barred from three casinos",
    "Widow with a long memory and a short lease",
    "Late-night radio voice",
    "Surveyor of things underground",
    "Repossession agent",
    "Failed seminarian",
    "Society photographer, retired by the flash",
    "Ski bum who missed the last lift",
    "Keeper of other people's books",
    "Long-haul driver on a short leash",
    "Rodeo queen of 1958",
)
LIVING_CONCEPTS = (
    "Bail bondsman's clerk",
    "Locksmith who keeps the spare keys",
    "Hospital chaplain on nights",
    "Taxi driver who takes the long way",
    "Court stenographer with her own copy",
    "Dealer in other people's heirlooms",
    "Storm chaser, out of season",
    "Archivist of a closed newspaper",
)
ARCHETYPES = ("Architect", "Bravo", "Caregiver", "Conniver", "Judge", "Loner", "Rebel", "Survivor")
