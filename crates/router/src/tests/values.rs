use serde_json::{Value, json};

use super::{Theme, call, check, decide_with};
use crate::{Options, Outcome};

#[track_caller]
fn check_values(language: &str, property: Value, table: &str) {
    let router = Theme::of(language, "x {v}", json!({ "v": property })).router();
    check(table, |text| {
        call(&router, &format!("x {text}")).replace("t v=", "")
    });
}

fn format(name: &str) -> Value {
    json!({ "type": "string", "format": name })
}

#[test]
fn french_numbers() {
    check_values(
        "fr",
        json!({ "type": "number" }),
        "
        1 234,50 => 1234.5
        1\u{202f}234\u{202f}567 => 1234567
        1.234,50 => 1234.5
        1,234.50 => 1234.5
        1'234.50 => 1234.5
        1.234.567 => 1234567
        19.99 => 19.99
        0.125 => 0.125
        1,234 => 1.234
        −4 => -4
        +4 => 4
        moins douze => -12
        zéro => 0
        une => 1
        vingt et un => 21
        vingt-et-une => 21
        soixante et onze => 71
        soixante-dix-sept => 77
        quatre-vingts => 80
        quatre vingt dix neuf => 99
        septante-cinq => 75
        nonante => 90
        cent un => 101
        deux cents => 200
        mille deux cent trente-quatre => 1234
        deux millions trois cent mille => 2300000
        1,5 million => 1500000
        cinq virgule cinq => 5.5
        trois virgule zéro cinq => 3.05
        deux et demi => 2.5
        un million et demi => -
        1.234 => -
        12 34 => -
        1,2,3 => -
        deux trois => -
        vingt et trois => -
        troisième => -
        10-15 => -
        1e5 => -
        99999999999999999999 => -
        twenty => -",
    );
}

#[test]
fn english_numbers() {
    check_values(
        "en",
        json!({ "type": "number" }),
        "
        1,234.50 => 1234.5
        1,234 => 1234
        1.234 => 1.234
        1 234,50 => 1234.5
        .5 => 0.5
        twenty-one => 21
        a hundred => 100
        one hundred and five => 105
        twelve hundred => 1200
        two thousand and thirty one => 2031
        three point one four => 3.14
        minus six => -6
        2.5 million => 2500000
        1,5 => -
        12,34 => -
        twenty and five => -
        hundreds => -
        o => -
        vingt => -",
    );
}

#[test]
fn an_integer_has_no_fraction() {
    check_values(
        "fr",
        json!({ "type": "integer" }),
        "
        12,00 => 12
        12,5 => -
        deux et demi => -",
    );
}

#[test]
fn french_dates() {
    check_values(
        "fr",
        format("date"),
        "
        aujourd’hui => 2031-01-15
        Demain => 2031-01-16
        après-demain => 2031-01-17
        avant-hier => 2031-01-13
        demain matin => 2031-01-16
        3 mars => 2031-03-03
        le 1er février => 2031-02-01
        1ᵉʳ mai => 2031-05-01
        premier août 2032 => 2032-08-01
        15 janvier => 2031-01-15
        15 janvier prochain => 2032-01-15
        14 janvier => 2032-01-14
        le 3 mars dernier => 2030-03-03
        29 février => 2032-02-29
        3 déc. 2031 => 2031-12-03
        sept sept => 2031-09-07
        vingt et un mars deux mille trente-deux => 2032-03-21
        04/05/2031 => 2031-05-04
        4/5/31 => 2031-05-04
        04-05-2031 => 2031-05-04
        04.05.2031 => 2031-05-04
        25/12 => 2031-12-25
        2031-03-03 => 2031-03-03
        le 10 => 2031-02-10
        le 5 du mois prochain => 2031-02-05
        vendredi => 2031-01-17
        lundi prochain => 2031-01-20
        lundi dernier => 2031-01-13
        jeudi de la semaine prochaine => 2031-01-23
        lundi 3 mars => 2031-03-03
        lun. 3 mars 2031 => 2031-03-03
        dans trois jours => 2031-01-18
        dans 1 mois => 2031-02-15
        il y a deux semaines => 2031-01-01
        mardi 3 mars 2031 => -
        mercredi => 2031-01-22
        ce mercredi => 2031-01-15
        31 avril => -
        29/02/2031 => -
        12/25/2031 => -
        mars => -
        mer => -
        3 => -
        la semaine prochaine => -
        ce week-end => -",
    );
}

#[test]
fn english_dates() {
    check_values(
        "en",
        format("date"),
        "
        tomorrow => 2031-01-16
        the day after tomorrow => 2031-01-17
        March 3 => 2031-03-03
        Mar 3 => 2031-03-03
        Mar. 3rd, 2032 => 2032-03-03
        the third of March => 2031-03-03
        3 March 2031 => 2031-03-03
        03-Mar-2031 => 2031-03-03
        May twenty-first => 2031-05-21
        Mon, March 3 => 2031-03-03
        on Friday => 2031-01-17
        next Monday => 2031-01-20
        Friday next week => 2031-01-24
        the 20th => 2031-01-20
        12/25/2031 => 2031-12-25
        25/12/2031 => 2031-12-25
        in a week => 2031-01-22
        two days ago => 2031-01-13
        04/05/2031 => -
        next Friday => -
        February 30 => -
        May => -
        May 2031 => -",
    );
}

#[test]
fn a_past_date_is_the_last_occurrence() {
    check_values(
        "fr",
        json!({ "type": "string", "format": "date", "past": true }),
        "
        3 mars => 2030-03-03
        10 janvier => 2031-01-10
        vendredi => 2031-01-10
        le 20 => 2030-12-20
        4/5/85 => 1985-05-04
        3 mars 2032 => 2032-03-03",
    );
}

#[test]
fn tomorrow_is_counted_in_the_theme_s_time_zone() {
    let router = Theme::of("fr", "{v}", json!({ "v": format("date") })).router();
    let late_in_london = Options::at("2031-01-15T23:30:00Z".parse().unwrap());
    let Outcome::Match { arguments, .. } = decide_with(&router, "demain", &late_in_london).outcome
    else {
        panic!("no match");
    };
    assert_eq!(arguments["v"], "2031-01-17");
}

#[test]
fn french_times() {
    check_values(
        "fr",
        format("time"),
        "
        18h30 => 18:30:00
        18 H 30 => 18:30:00
        18h => 18:00:00
        8h05 => 08:05:00
        9:15 => 09:15:00
        18:30:15 => 18:30:15
        0h => 00:00:00
        midi => 12:00:00
        midi et demi => 12:30:00
        minuit moins le quart => 23:45:00
        dix-huit heures trente => 18:30:00
        vingt et une heures => 21:00:00
        huit heures cinq => 08:05:00
        huit heures moins dix => 07:50:00
        sept heures et quart du soir => 19:15:00
        une heure de l'après-midi => 13:00:00
        cinq heures trente après-midi => 17:30:00
        trois heures vingt et une minutes => 03:21:00
        8h ce soir => 20:00:00
        dans une demi-heure => 10:30:00
        dans 20 heures => -
        25h => -
        18h75 => -
        18h du matin => -
        douze heures du soir => -
        huit => -
        après-midi => -",
    );
}

#[test]
fn english_times() {
    check_values(
        "en",
        format("time"),
        "
        6pm => 18:00:00
        6:30 P.M. => 18:30:00
        6.30pm => 18:30:00
        12am => 00:00:00
        12:15 pm => 12:15:00
        18:30 => 18:30:00
        08:30 => 08:30:00
        noon => 12:00:00
        six thirty in the morning => 06:30:00
        seven oh five am => 07:05:00
        half past six pm => 18:30:00
        quarter to noon => 11:45:00
        ten o'clock at night => 22:00:00
        8 tonight => 20:00:00
        8 => -
        8:30 => -
        eight o'clock => -
        13am => -",
    );
}

#[test]
fn durations() {
    check_values(
        "fr",
        format("duration"),
        "
        1 heure et 5 minutes => PT1H5M
        1h05 => PT1H5M
        90 min => PT1H30M
        1,5 h => PT1H30M
        une heure et demie => PT1H30M
        une heure trois quarts => PT1H45M
        une demi-heure => PT30M
        un quart d'heure => PT15M
        trois quarts d’heure => PT45M
        2 minutes 30 => PT2M30S
        1 heure et 30 secondes => PT1H30S
        1h, 2mn et 3s => PT1H2M3S
        quarante-cinq secondes => PT45S
        2 jours et 3 heures => P2DT3H
        deux semaines => P14D
        un an et demi => P1Y6M
        5 minutes s'il te plaît => PT5M
        une demi-journée => -
        5 => -
        -5 minutes => -
        1:30 => -
        5 minutes et 1 heure => -",
    );
    check_values(
        "en",
        format("duration"),
        "
        an hour and a half => PT1H30M
        two and a half hours => PT2H30M
        half an hour => PT30M
        1 hr 5 mins => PT1H5M
        1h30m => PT1H30M
        twenty-five minutes => PT25M
        one hour and five minutes => PT1H5M
        thirty second => PT30S
        a while => -",
    );
}

#[test]
fn listed_values() {
    check_values(
        "fr",
        json!({ "enum": ["côte", "côté", "Île-de-France"], "synonyms": { "Île-de-France": ["IDF"] } }),
        "
        ile de france => Île-de-France
        idf => Île-de-France
        côté => côté
        cote => -",
    );
    check_values(
        "fr",
        json!({ "enum": [5.5, 20] }),
        "
        5,5 => 5.5
        vingt => 20
        20 000 => -",
    );
    check_values(
        "en",
        json!({ "type": "boolean", "synonyms": { "true": ["enabled"] } }),
        "
        enabled => true
        off => false
        maybe => -",
    );
}
