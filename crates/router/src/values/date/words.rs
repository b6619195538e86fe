//! The words of dates, as rows of French spellings, English spellings and their meaning.

use chrono::Weekday;

pub const MONTHS: [(&str, &str, u32); 12] = [
    ("janvier|janv", "january|jan", 1),
    ("fevrier|fevr|fev", "february|feb", 2),
    ("mars", "march|mar", 3),
    ("avril|avr", "april|apr", 4),
    ("mai", "may", 5),
    ("juin", "june|jun", 6),
    ("juillet|juil", "july|jul", 7),
    ("aout", "august|aug", 8),
    ("septembre|sept", "september|sept|sep", 9),
    ("octobre|oct", "october|oct", 10),
    ("novembre|nov", "november|nov", 11),
    ("decembre|dec", "december|dec", 12),
];
pub const WEEKDAYS: [(&str, &str, Weekday); 7] = [
    ("lundi", "monday", Weekday::Mon),
    ("mardi", "tuesday", Weekday::Tue),
    ("mercredi", "wednesday", Weekday::Wed),
    ("jeudi", "thursday", Weekday::Thu),
    ("vendredi", "friday", Weekday::Fri),
    ("samedi", "saturday", Weekday::Sat),
    ("dimanche", "sunday", Weekday::Sun),
];
/// Read only before a date, since "mer" and "sat" are words too.
pub const SHORT_WEEKDAYS: [(&str, &str, Weekday); 7] = [
    ("lun", "mon", Weekday::Mon),
    ("mar", "tues|tue", Weekday::Tue),
    ("mer", "wed", Weekday::Wed),
    ("jeu", "thurs|thur|thu", Weekday::Thu),
    ("ven", "fri", Weekday::Fri),
    ("sam", "sat", Weekday::Sat),
    ("dim", "sun", Weekday::Sun),
];
pub const NAMED_DAYS: [(&str, &str, i64); 5] = [
    (
        "aujourd'hui|aujourd hui|aujourdhui|ajd|auj|ce jour|ce matin|ce midi|cet apres midi|cette apres midi|ce soir",
        "today|tonight|this morning|this afternoon|this evening",
        0,
    ),
    ("demain", "tomorrow|tmrw|tmr", 1),
    (
        "apres demain",
        "the day after tomorrow|day after tomorrow",
        2,
    ),
    ("hier", "yesterday|last night", -1),
    (
        "avant hier",
        "the day before yesterday|day before yesterday",
        -2,
    ),
];
pub const WEEKS: [(&str, &str, i64); 3] = [
    ("la semaine prochaine|semaine prochaine", "next week", 1),
    ("la semaine derniere|semaine derniere", "last week", -1),
    ("cette semaine", "this week", 0),
];
pub const NEAR_MONTHS: [(&str, &str, i64); 3] = [
    ("du mois prochain", "of next month|next month", 1),
    ("du mois dernier", "of last month|last month", -1),
    (
        "de ce mois ci|de ce mois|ce mois ci|ce mois",
        "of this month|this month",
        0,
    ),
];
pub const NEAR_YEARS: [(&str, &str, i32); 3] = [
    (
        "de l'annee prochaine|l'annee prochaine|l'an prochain",
        "of next year|next year",
        1,
    ),
    (
        "de l'annee derniere|l'annee derniere|l'an dernier",
        "of last year|last year",
        -1,
    ),
    ("de cette annee|cette annee", "of this year|this year", 0),
];
pub const SIDES: [(&str, &str, i64); 2] = [("prochain", "next", 1), ("dernier|passe", "last", -1)];
