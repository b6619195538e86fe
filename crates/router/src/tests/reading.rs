//! What the example stage does once it is sure of the tool.

use chrono_tz::Europe::Paris;
use serde_json::{Value, json};

use super::{check, entry, listed, now, schema};
use crate::Language::{self, English, French};
use crate::reading::{Reader, fits_the_stage};
use crate::request::Request;
use crate::values::Clock;
use crate::{ToolEntry, Turn};

#[track_caller]
fn check_turn(turn: Turn, language: Language, properties: Value, examples: &[&str], table: &str) {
    let examples: Vec<_> = examples.iter().map(ToString::to_string).collect();
    check_tool(
        turn,
        language,
        &entry("t", &schema(&properties), &examples),
        table,
    );
}

#[track_caller]
pub(super) fn check_tool(turn: Turn, language: Language, tool: &ToolEntry<'_>, table: &str) {
    let reader = Reader::new(tool);
    check(table, |text| {
        let request = Request::new(
            text,
            language,
            Clock {
                now: now(),
                timezone: Paris,
            },
        );
        match fits_the_stage(&request).and_then(|()| reader.read(&request, turn)) {
            Ok(reading) => format!("ok {}", listed(&reading.arguments))
                .trim_end()
                .into(),
            Err(why) => format!("{why:?}").replace('"', ""),
        }
    });
}

#[track_caller]
pub(super) fn check_readings(
    language: Language,
    properties: Value,
    examples: &[&str],
    table: &str,
) {
    check_turn(Turn::default(), language, properties, examples, table);
}

fn price() -> Value {
    json!({ "ht": { "type": "number", "minimum": 0, "required": true },
            "taux": { "type": "number", "default": 20, "units": ["%"] } })
}

#[test]
fn units_tell_numbers_apart_and_a_default_never_hides_one() {
    check_readings(
        French,
        price(),
        &["combien font 80 euros avec la TVA"],
        "
        ça fait combien 1 250,50 € avec la taxe ? => ok ht=1250.5; taux=20
        80 euros hors taxes à 5,5 % => ok ht=80; taux=5.5
        avec dix pour cent de TVA, vingt et un euros => ok ht=21; taux=10
        un prix TTC pour 80 euros => ok ht=80; taux=20
        80 euros avec une TVA de 10 => TwoValues(ht)
        80 euros ou 90 euros => TwoValues(ht)
        le prix avec la TVA à 10 % => Missing(ht)
        la TVA sur 1.250 euros => Unlike(StrayNumber)
        80 euros avec la TVA de mars dernier => Unlike(StrayDate)",
    );
    let sides = json!({ "width": { "type": "number" }, "height": { "type": "number" } });
    check_readings(
        English,
        sides,
        &[],
        "the area of 3 by 4 => TwoProperties(3)",
    );
    let amount = json!({ "amount": { "type": "number", "units": ["$"], "required": true } });
    check_readings(
        English,
        amount,
        &[],
        "
        tip on $80 for dinner => ok amount=80
        tip on 80 dollars => ok amount=80
        tip on 80 pesos => Unlike(StrayNumber)",
    );
}

#[test]
fn typed_values_are_found_anywhere() {
    let booking = json!({
        "salle": { "enum": ["bleue", "verte"], "required": true },
        "jour": { "type": "string", "format": "date", "required": true },
        "heure": { "type": "string", "format": "time" },
    });
    check_readings(
        French,
        booking,
        &["je n'ai pas de salle, prends la verte demain"],
        "
        il me faudrait la verte demain à 14h => ok heure=14:00:00; jour=2031-01-16; salle=verte
        pour le 3 mars à midi une salle, la bleue => ok heure=12:00:00; jour=2031-03-03; salle=bleue
        la bleue à 8h demain soir => ok heure=20:00:00; jour=2031-01-16; salle=bleue
        la bleue ou la verte demain => TwoValues(salle)
        une salle demain => Missing(salle)
        une salle demain mais pas la bleue => Unlike(Excludes)
        une salle autre que la bleue demain => Unlike(Without)
        la bleue demain pour 12 => Unlike(StrayNumber)",
    );
    let contact = json!({ "to": { "type": "string", "format": "email", "required": true } });
    check_readings(
        English,
        contact,
        &[],
        "
        send it to ann2@example.org now => ok to=ann2@example.org
        send it to o'brien@example.org => Missing(to)",
    );
}

#[test]
fn a_negated_or_two_part_request_is_not_taken_for_its_half() {
    check_readings(
        French,
        json!({}),
        &["annule ma commande"],
        "
        Bonjour. Je voudrais annuler ma commande. Merci ! => ok
        n'oublie pas d'annuler ma commande => ok
        puis-je annuler ma commande ? => ok
        n'annule pas ma commande => Unlike(Forbids)
        je veux pas annuler => Unlike(Forbids)
        annule pas ma commande => Unlike(Negated)
        annule ma commande et aussi mon abonnement => Unlike(AddsRequest)
        annule ma commande puis rembourse-moi => Unlike(AddsRequest)
        annule ma commande et ferme mon compte => Unlike(Joins)
        annule ma commande. Quel temps fait-il ? => Unlike(Joins)
        annule la commande 42 => Unlike(StrayNumber)
        annule ma commande d'hier => Unlike(StrayDate)
        🙂🙂 => NoWords",
    );
    check_readings(
        English,
        json!({}),
        &["cancel my order"],
        "
        go ahead and cancel my order => ok
        please don’t cancel my order => Unlike(Forbids)
        I didn't cancel my order => Unlike(Negated)
        cancel my order and then close my account => Unlike(AddsRequest)
        cancel last week's order => Unlike(StrayDate)",
    );
}

#[test]
fn what_the_examples_are_like_is_allowed() {
    check_readings(
        English,
        json!({}),
        &["my card doesn't work", "it was refused 3 times and blocked"],
        "
        the card is not working => ok
        declined 2 times and stuck => ok
        don't block my card => Unlike(Forbids)
        it failed yesterday => Unlike(StrayDate)",
    );
}

#[test]
fn free_text_is_never_guessed() {
    check_readings(
        English,
        json!({ "note": { "type": "string" } }),
        &[],
        "take a note => Unreadable(note)",
    );
}

#[test]
fn a_later_turn_gets_no_default_and_an_answer_is_not_a_request() {
    let later = Turn {
        follows_up: true,
        after_question: false,
    };
    check_turn(
        later,
        French,
        price(),
        &[],
        "
        la TVA sur 80 euros => DefaultInConversation(taux)
        80 euros à 10 % => ok ht=80; taux=10",
    );
    let asked = Turn {
        after_question: true,
        ..later
    };
    check_turn(
        asked,
        French,
        price(),
        &[],
        "80 euros à 10 % => AfterQuestion",
    );
}

#[test]
fn a_scaled_number_is_not_taken_for_its_digits() {
    check_readings(
        French,
        price(),
        &["combien font 80 euros avec la TVA"],
        "
        la TVA sur 10k euros => Unlike(StrayNumber)
        la TVA sur 80 k€ => Unlike(StrayNumber)
        la TVA sur 3 milliers d'euros => Unlike(StrayNumber)
        la TVA sur 80 centimes => Unlike(StrayNumber)",
    );
    let length = json!({ "length": { "type": "number", "units": ["m", "$"], "required": true } });
    check_readings(
        English,
        length,
        &[],
        "
        convert 10 m to feet => ok length=10
        tip on $2k => Unlike(StrayNumber)",
    );
}

#[test]
fn the_opposite_of_the_examples_is_not_taken_for_them() {
    check_readings(
        French,
        json!({}),
        &["active les alertes", "branche la sonnerie"],
        "
        tu peux activer les notifications => ok
        désactive les alertes => Opposite(désactive)
        éteins les alertes => Opposite(éteins)
        débranchez la sonnerie => Opposite(débranchez)
        active plus les alertes => Unlike(Forbids)",
    );
    check_readings(
        English,
        json!({}),
        &["turn off the alerts", "unlock the door"],
        "
        stop the alerts on Mike's phone => ok
        turn the alerts on => Opposite(on)
        enable the alerts => Opposite(enable)
        lock the door => Opposite(lock)",
    );
}

#[test]
fn an_unknown_value_is_not_taken_for_none() {
    check_readings(
        French,
        json!({ "piece": { "enum": ["salon", "cuisine"] } }),
        &["allume la lumière", "lumière salon"],
        "
        tu peux allumer les lumières => ok
        éclaire la cuisine => ok piece=cuisine
        allume la lumière de la chambre => Unclear(chambre, piece)
        lumière garage => Unclear(garage, piece)",
    );
}
