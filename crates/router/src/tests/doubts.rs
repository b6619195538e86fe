//! Values and defaults that the example stage must not take at face value.

use serde_json::{Value, json};

use super::reading::check_readings;
use crate::Language::{English, French};

fn booking(unit: &str) -> Value {
    json!({
        "d": { "type": "string", "format": "date", "required": true },
        "h": { "type": "string", "format": "time", "required": true },
        "n": { "type": "integer", "default": 1, "units": [unit] },
    })
}

const BOOKINGS: [&str; 2] = [
    "une salle de travail jeudi à 11h",
    "réserve la salle mardi à 10h pour 4 personnes",
];

#[test]
fn a_default_never_stands_for_a_vague_quantity() {
    check_readings(
        French,
        booking("personnes"),
        &BOOKINGS,
        "
        une salle pour demain à 14h, merci beaucoup => ok d=2031-01-16; h=14:00:00; n=1
        une salle demain à 14h pour une personne => ok d=2031-01-16; h=14:00:00; n=1
        une salle demain à 14h pour le travail => ok d=2031-01-16; h=14:00:00; n=1
        une salle demain à 14h pour un groupe de 5 personnes => ok d=2031-01-16; h=14:00:00; n=5
        une salle demain à 14h pour une dizaine de personnes => Unclear(dizaine, n)
        une salle demain à 14h pour un couple => Unclear(couple, n)
        une salle demain à 14h avec un ami => Unclear(avec un ami, n)
        une salle demain à 14h pour ma classe => Unclear(classe, n)
        une salle demain à 14h pour tous mes élèves => Unclear(pour tous mes élèves, n)
        une salle demain à 14h, d'autres personnes viendront => Unclear(personnes, n)",
    );
    check_readings(
        English,
        booking("people"),
        &["book a room tomorrow at 9am for 4 people"],
        "
        a room for tomorrow at 2pm => ok d=2031-01-16; h=14:00:00; n=1
        a room tomorrow at 2pm for a few people => Unclear(few, n)
        a room tomorrow at 2pm for my students => Unclear(for my students, n)",
    );
    check_readings(
        French,
        json!({ "jours": { "type": "integer", "units": ["jours"], "required": true },
                "livres": { "type": "integer", "default": 1, "units": ["livres"] } }),
        &["je rends mon livre avec 8 jours de retard"],
        "
        ce livre a 5 jours de retard => ok jours=5; livres=1
        combien après 5 jours de retard => ok jours=5; livres=1
        5 jours de retard sur plusieurs livres => Unclear(plusieurs, livres)
        5 jours de retard sur mes livres => Unclear(livres, livres)",
    );
}

#[test]
fn the_number_of_a_thing_is_not_an_amount() {
    check_readings(
        French,
        booking("personnes"),
        &BOOKINGS,
        "
        une salle demain à 14h pour 3 => ok d=2031-01-16; h=14:00:00; n=3
        une salle demain à 14h, nous serons trois => ok d=2031-01-16; h=14:00:00; n=3
        une salle demain à 14h, personnes : 3 => ok d=2031-01-16; h=14:00:00; n=3
        demain à 14h salle 3 => Unclear(salle 3, n)
        demain à 14h salle n°3 => Unclear(°3, n)",
    );
    check_readings(
        English,
        booking("people"),
        &["a room today at 9am, headcount 4"],
        "
        tomorrow at 2pm, headcount 3 => ok d=2031-01-16; h=14:00:00; n=3
        tomorrow at 2pm in room 3 => Unclear(room 3, n)",
    );
}

#[test]
fn a_bound_or_a_range_is_not_a_value() {
    check_readings(
        French,
        booking("personnes"),
        &["la salle 2 jeudi à 11h pour 4 personnes"],
        "
        une salle après-demain à 14h => ok d=2031-01-17; h=14:00:00; n=1
        une salle demain après-midi à 14h => ok d=2031-01-16; h=14:00:00; n=1
        la salle 3 à 14h demain => Unclear(3, n)
        une salle demain avant 14h => Unclear(avant 14h, h)
        une salle demain après 14h => Unclear(après 14h, h)
        une salle demain à partir de 14h => Unclear(à partir de 14h, h)
        une salle demain à 14h au plus tard => Unclear(14h au plus tard, h)
        une salle jusqu'à demain 14h => Unclear(jusqu'à demain, d)
        une salle avant jeudi à 14h => Unclear(avant jeudi, d)
        une salle d'ici le 3 mars à 14h => Unclear(d'ici le 3 mars, d)
        une salle demain de 14 à 16h pour 2 personnes => Unclear(14 à 16h, h)
        une salle demain à 14h pour 3 ou 4 personnes => Unclear(3 ou 4 personnes, n)
        une salle demain à 14h pour au moins 4 personnes => Unclear(au moins 4 personnes, n)
        une salle demain à 14h pour plus de 4 personnes => Unclear(plus de 4 personnes, n)",
    );
    check_readings(
        English,
        booking("people"),
        &["I need it by Friday at 9am"],
        "
        before tomorrow at 2pm => ok d=2031-01-16; h=14:00:00; n=1
        after tomorrow at 2pm => Unclear(after tomorrow, d)
        tomorrow before 2pm => Unclear(before 2pm, h)
        tomorrow until 2pm => Unclear(until 2pm, h)
        tomorrow at 2pm for 4 people or more => Unclear(4 people or more, n)",
    );
}

#[test]
fn a_recurrence_is_not_one_day() {
    check_readings(
        French,
        booking("personnes"),
        &BOOKINGS,
        "
        une salle chaque jeudi à 14h => Unlike(Recurs)
        une salle jeudi à 14h toutes les semaines => Unlike(Recurs)
        une salle demain à 14h, comme les jeudis => Unlike(Recurs)
        une salle demain à 14h, tous les écrans allumés => ok d=2031-01-16; h=14:00:00; n=1",
    );
    let alarm = || json!({ "h": { "type": "string", "format": "time" } });
    check_readings(
        English,
        alarm(),
        &["wake me at 7am"],
        "
        wake me every day at 8am => Unlike(Recurs)
        wake me at 8am on weekdays => Unlike(Recurs)",
    );
    check_readings(
        English,
        alarm(),
        &["a daily alarm at 7am"],
        "wake me every day at 8am => ok h=08:00:00",
    );
    check_readings(
        English,
        json!({}),
        &["when do you open"],
        "are you open every day => ok",
    );
}
