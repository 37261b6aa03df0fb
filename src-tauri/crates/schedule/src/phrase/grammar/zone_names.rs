//! What people call time zones, beyond the cities in IANA names.

use std::{collections::HashMap, sync::LazyLock};

use crate::phrase::{part::ZoneName, token::Token};

/// Places that are everyday words too. They need "time" after them.
pub(super) const ALSO_WORDS: &str = "wake center christmas easter reunion jersey davis casey palmer troll midway \
                                     stanley resolute phoenix oral knox us canary";

/// A summer or winter abbreviation stands for its region's clock all year, as people use it.
const ABBREVIATIONS: &[(&str, &str)] = &[
    ("utc gmt zulu", "UTC"),
    ("et est edt", "America/New_York"),
    ("ct cdt", "America/Chicago"),
    ("mt mst mdt", "America/Denver"),
    ("pt pst pdt", "America/Los_Angeles"),
    ("akst akdt", "America/Anchorage"),
    ("hst", "Pacific/Honolulu"),
    ("adt", "America/Halifax"),
    ("brt", "America/Sao_Paulo"),
    ("bst", "Europe/London"),
    ("cet cest mez mesz", "Europe/Berlin"),
    ("eet eest", "Europe/Athens"),
    ("msk", "Europe/Moscow"),
    ("sast", "Africa/Johannesburg"),
    ("pkt", "Asia/Karachi"),
    ("npt", "Asia/Kathmandu"),
    ("ict", "Asia/Bangkok"),
    ("wib", "Asia/Jakarta"),
    ("sgt", "Asia/Singapore"),
    ("myt", "Asia/Kuala_Lumpur"),
    ("hkt", "Asia/Hong_Kong"),
    ("pht", "Asia/Manila"),
    ("jst", "Asia/Tokyo"),
    ("kst", "Asia/Seoul"),
    ("awst", "Australia/Perth"),
    ("acst acdt", "Australia/Adelaide"),
    ("aet aest aedt", "Australia/Sydney"),
    ("nzt nzst nzdt", "Pacific/Auckland"),
];

/// Read only in capitals.
const WORD_ABBREVIATIONS: &[(&str, &str)] = &[
    ("WET WEST", "Europe/Lisbon"),
    ("WAT", "Africa/Lagos"),
    ("CAT", "Africa/Maputo"),
    ("EAT", "Africa/Nairobi"),
    ("ART", "America/Argentina/Buenos_Aires"),
];

const SHARED: &[(&str, &[&str])] = &[
    ("cst", &["America/Chicago", "Asia/Shanghai"]),
    ("ist", &["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]),
    ("ast", &["America/Halifax", "Asia/Riyadh"]),
    ("gst", &["Asia/Dubai", "Atlantic/South_Georgia"]),
];

const PLACES: &[(&str, &str)] = &[
    (
        "eastern|us eastern|east coast|nyc|ny|new york city|boston|miami|atlanta|washington dc",
        "America/New_York",
    ),
    ("central|us central|austin|dallas|houston|texas", "America/Chicago"),
    ("mountain|us mountain|colorado|salt lake city", "America/Denver"),
    (
        "pacific|us pacific|west coast|california|san francisco|sf|la|seattle|portland|san diego",
        "America/Los_Angeles",
    ),
    ("arizona", "America/Phoenix"),
    ("alaska", "America/Anchorage"),
    ("hawaii", "Pacific/Honolulu"),
    ("atlantic", "America/Halifax"),
    ("ottawa|montreal", "America/Toronto"),
    ("são paulo|brasilia|brasília|rio|rio de janeiro|brazil", "America/Sao_Paulo"),
    ("argentina", "America/Argentina/Buenos_Aires"),
    ("colombia", "America/Bogota"),
    ("greenwich|greenwich mean|universal|coordinated universal", "UTC"),
    ("uk|british|england|edinburgh|manchester", "Europe/London"),
    ("ireland|irish", "Europe/Dublin"),
    ("portugal", "Europe/Lisbon"),
    ("central european|central europe|germany|german|munich|hamburg|frankfurt", "Europe/Berlin"),
    ("eastern european|greece", "Europe/Athens"),
    ("france|french", "Europe/Paris"),
    ("spain|barcelona", "Europe/Madrid"),
    ("italy|milan", "Europe/Rome"),
    ("netherlands|dutch", "Europe/Amsterdam"),
    ("switzerland|swiss|geneva|zürich", "Europe/Zurich"),
    ("sweden|swedish", "Europe/Stockholm"),
    ("norway", "Europe/Oslo"),
    ("denmark", "Europe/Copenhagen"),
    ("finland", "Europe/Helsinki"),
    ("poland|krakow", "Europe/Warsaw"),
    ("ukraine|kiev", "Europe/Kyiv"),
    ("turkey", "Europe/Istanbul"),
    ("israel|tel aviv", "Asia/Jerusalem"),
    ("egypt", "Africa/Cairo"),
    ("nigeria", "Africa/Lagos"),
    ("kenya", "Africa/Nairobi"),
    ("south africa|cape town", "Africa/Johannesburg"),
    ("uae|abu dhabi|gulf", "Asia/Dubai"),
    ("pakistan", "Asia/Karachi"),
    (
        "india|indian|mumbai|delhi|new delhi|bangalore|bengaluru|chennai|hyderabad|pune|calcutta",
        "Asia/Kolkata",
    ),
    ("nepal", "Asia/Kathmandu"),
    ("thailand", "Asia/Bangkok"),
    ("vietnam|hanoi|saigon", "Asia/Ho_Chi_Minh"),
    ("philippines|philippine", "Asia/Manila"),
    ("china|beijing|shenzhen|hangzhou|guangzhou", "Asia/Shanghai"),
    ("taiwan", "Asia/Taipei"),
    ("japan|japanese|osaka", "Asia/Tokyo"),
    ("korea|korean|south korea", "Asia/Seoul"),
    ("australian eastern|canberra", "Australia/Sydney"),
    ("new zealand|nz|wellington", "Pacific/Auckland"),
];

static BY_PLACE: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let regional = chrono_tz::TZ_VARIANTS.iter().map(|zone| zone.name()).filter(|name| {
        ["Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/"]
            .iter()
            .any(|region| name.starts_with(region))
    });
    let cities =
        regional.filter_map(|name| Some((name.rsplit('/').next()?.replace('_', " ").to_lowercase(), name)));
    let cities = cities.filter(|(city, _)| !["north", "south", "west", "act"].contains(&city.as_str()));
    let others =
        PLACES.iter().flat_map(|(places, zone)| places.split('|').map(|place| (place.into(), *zone)));
    cities.chain(others).collect()
});

pub(super) fn place(name: &str) -> Option<ZoneName> {
    BY_PLACE.get(name)?.parse().ok().map(ZoneName::One)
}

pub(super) fn abbreviation(word: &Token) -> Option<ZoneName> {
    if let Some((_, zones)) = SHARED.iter().find(|(short, _)| word.is(short)) {
        return Some(ZoneName::Shared(word.word.to_uppercase(), zones));
    }
    let capitals =
        || WORD_ABBREVIATIONS.iter().find(|(short, _)| short.split(' ').any(|short| short == word.typed));
    let (_, zone) = ABBREVIATIONS.iter().find(|(short, _)| word.is(short)).or_else(capitals)?;
    zone.parse().ok().map(ZoneName::One)
}
