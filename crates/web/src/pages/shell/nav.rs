//! The sidebar and the tabs. The current ones, and the window's title, follow from the path.

use askama::{Template, filters::HtmlSafe};

use super::{Area, Page, Text};

/// A path below the area's home, an icon, and a label.
type Section = (&'static str, &'static str, Text);
/// A path below the tabs' base, and a label.
type Tab = (&'static str, Text);

const ADMIN: &[Section] = &[
    ("", "chart", Text("Overview", "Aperçu")),
    ("/themes", "route", Text("Themes", "Thèmes")),
    ("/requests", "list", Text("Requests", "Requêtes")),
    ("/settings", "settings", Text("Settings", "Réglages")),
];

const OPERATOR: &[Section] = &[
    ("", "building", Text("Tenants", "Organisations")),
    ("/traffic", "chart", Text("Traffic", "Trafic")),
    ("/health", "pulse", Text("Health", "État")),
    ("/settings", "settings", Text("Settings", "Réglages")),
    ("/members", "people", Text("Operators", "Opérateurs")),
    ("/audit", "clock", Text("Audit log", "Journal d’audit")),
];

/// Below `/admin/themes/{theme}`.
const THEME: &[Tab] = &[
    ("/tools", Text("Tools", "Outils")),
    ("/rules", Text("Rules", "Règles")),
    ("/keywords", Text("Keywords", "Mots-clés")),
    ("/examples", Text("Examples", "Exemples")),
    ("/tests", Text("Tests", "Tests")),
    ("/tester", Text("Tester", "Testeur")),
    ("/documents", Text("Documents", "Documents")),
    ("/inbox", Text("Inbox", "Suggestions")),
    ("/settings", Text("Settings", "Réglages")),
    ("/source", Text("TOML", "TOML")),
    ("/history", Text("History", "Historique")),
];

/// Below `/admin/settings`.
const SETTINGS: &[Tab] = &[
    ("/providers", Text("Models", "Modèles")),
    ("/secrets", Text("Secrets", "Secrets")),
    ("/keys", Text("API keys", "Clés d’API")),
    ("/members", Text("Members", "Membres")),
    ("/access", Text("Sites and sign-in", "Sites et connexion")),
    ("/privacy", Text("Privacy", "Confidentialité")),
    ("/audit", Text("Audit log", "Journal d’audit")),
];

struct Link {
    href: String,
    icon: &'static str,
    label: &'static str,
    current: bool,
}

#[derive(Template)]
#[template(path = "components/sidebar.html")]
pub struct Sidebar<'a> {
    page: &'a Page,
    links: Vec<Link>,
}

#[derive(Template)]
#[template(path = "components/tabs.html")]
pub struct Tabs<'a> {
    page: &'a Page,
    links: Vec<Link>,
}

impl HtmlSafe for Sidebar<'_> {}
impl HtmlSafe for Tabs<'_> {}

impl Page {
    pub fn sidebar(&self) -> Sidebar<'_> {
        let sections = match self.area {
            Area::Admin => ADMIN,
            Area::Operator => OPERATOR,
        };
        Sidebar {
            page: self,
            links: self.links(self.area.home(), sections.iter().copied()),
        }
    }

    pub fn tabs(&self) -> Tabs<'_> {
        let (base, tabs) = match self.theme() {
            Some(theme) => (format!("/admin/themes/{theme}"), THEME),
            None if self.path.starts_with("/admin/settings/") => {
                ("/admin/settings".into(), SETTINGS)
            }
            None => (String::new(), &[][..]),
        };
        let tabs = tabs.iter().map(|&(path, label)| (path, "", label));
        Tabs {
            page: self,
            links: self.links(&base, tabs),
        }
    }

    pub fn window_title(&self) -> String {
        let current = |links: Vec<Link>| {
            links
                .iter()
                .find(|link| link.current)
                .map(|link| link.label)
        };
        let section = self
            .session
            .as_ref()
            .and_then(|_| current(self.sidebar().links));
        let parts = [
            current(self.tabs().links),
            self.theme().or(section),
            Some("Turnout"),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    pub fn theme(&self) -> Option<&str> {
        let (theme, _) = self.path.strip_prefix("/admin/themes/")?.split_once('/')?;
        Some(theme)
    }

    /// The current link is the longest that the path starts with.
    fn links(&self, base: &str, sections: impl Iterator<Item = Section>) -> Vec<Link> {
        let link = |(path, icon, label): Section| Link {
            href: format!("{base}{path}"),
            icon,
            label: self.say(label),
            current: false,
        };
        let mut links: Vec<_> = sections.map(link).collect();
        let above = links
            .iter_mut()
            .filter(|link| self.path.starts_with(&link.href));
        if let Some(link) = above.max_by_key(|link| link.href.len()) {
            link.current = !self.path.ends_with("/account");
        }
        links
    }
}
