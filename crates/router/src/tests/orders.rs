//! A tool that writes takes orders, and not talk about them.

use super::entry;
use super::reading::check_tool;
use crate::Language::{self, English, French};
use crate::{Schema, ToolEntry, Turn};

#[track_caller]
fn check_orders(writes: bool, language: Language, examples: &[&str], table: &str) {
    let examples: Vec<_> = examples.iter().map(ToString::to_string).collect();
    let schema = Schema::default();
    let tool = ToolEntry {
        writes,
        ..entry("t", &schema, &examples)
    };
    check_tool(Turn::default(), language, &tool, table);
}

#[test]
fn a_question_a_report_or_a_change_is_no_order() {
    check_orders(
        true,
        French,
        &["je voudrais réserver une salle"],
        "
        est-ce que je peux réserver une salle ? => ok
        est-il possible de réserver la salle qui est à côté ? => ok
        j'ai besoin d'une salle à l'avance => ok
        j'ai oublié de réserver une salle => ok
        je voudrais libérer la salle => Change(libérer)
        décale la salle => Change(décale)
        je voudrais modifier la salle => Change(modifier)
        qui a réservé la salle => Question(qui)
        Bonjour, comment réserver une salle ? => Question(comment)
        pourquoi réserver => Question(pourquoi)
        je peux réserver jusqu'à quand ? => Question(quand)
        la salle est-elle libre => Question(est-elle)
        j'ai une salle ? => Question(j'ai une)
        j'ai réservé une salle => Report(réservé)
        j'ai deja reserve une salle => Report(reserve)
        on a pris une salle => Report(pris)
        la salle a été réservée => Report(réservée)
        je viens de réserver une salle => Report(réserver)
        réserve une salle tous les jours => Unlike(Recurs)",
    );
    check_orders(
        true,
        English,
        &["book a room"],
        "
        I need a room which is quiet => ok
        is it possible to book a room? => ok
        I wanted to get a room booked => ok
        reschedule the room => Change(reschedule)
        free up the room => Change(free)
        how do I book a room => Question(how)
        tell me who booked the room => Question(who)
        is the room booked? => Question(is)
        I've already booked a room => Report(booked)
        we took a room => Report(took)",
    );
}

#[test]
fn an_example_excuses_its_own_sort_only() {
    check_orders(
        true,
        French,
        &[
            "bloque ma carte",
            "j'ai perdu ma carte",
            "comment faire opposition",
            "remplace ma carte",
        ],
        "
        comment bloquer ma carte => ok
        j'ai égaré ma carte => ok
        change ma carte => ok
        pourquoi bloquer ma carte => Question(pourquoi)
        j'ai bloqué ma carte => Report(bloqué)
        prolonge ma carte => Change(prolonge)",
    );
}

#[test]
fn a_tool_that_reads_takes_them_all() {
    check_orders(
        false,
        French,
        &["mes prêts"],
        "
        quels sont mes prêts => ok
        j'ai emprunté quoi => ok
        mes prêts ont changé ? => ok",
    );
}
