-- The Tower's own database. It runs once, as the Tower's role, and its dates count from that day.

CREATE FUNCTION aujourdhui() RETURNS date STABLE LANGUAGE sql
    AS $$ SELECT (now() AT TIME ZONE 'Europe/Paris')::date $$;

CREATE TABLE projets (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    nom text NOT NULL UNIQUE,
    etat text NOT NULL CHECK (etat IN ('en cours', 'en pause', 'terminé')),
    avancement integer NOT NULL CHECK (avancement BETWEEN 0 AND 100),
    budget numeric(12, 2) NOT NULL,
    echeance date NOT NULL
);

CREATE TABLE rappels (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    texte text NOT NULL,
    jour date NOT NULL DEFAULT aujourdhui()
);

CREATE TABLE actualites (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    titre text NOT NULL,
    jour date NOT NULL
);

CREATE TABLE ventes (
    projet_id integer NOT NULL REFERENCES projets,
    mois date NOT NULL,
    montant numeric(12, 2) NOT NULL,
    PRIMARY KEY (projet_id, mois)
);

CREATE VIEW ventes_par_mois AS
SELECT mois,
       (ARRAY['janvier', 'février', 'mars', 'avril', 'mai', 'juin', 'juillet', 'août', 'septembre',
              'octobre', 'novembre', 'décembre'])[extract(month FROM mois)] AS nom,
       extract(year FROM mois)::integer AS annee,
       sum(montant) AS total
FROM ventes
GROUP BY mois;

INSERT INTO projets (nom, etat, avancement, budget, echeance) VALUES
    ('Belvédère', 'en cours', 70, 48000, aujourdhui() + 21),
    ('Passerelle', 'en cours', 35, 125000, aujourdhui() + 90),
    ('Jardin suspendu', 'en cours', 10, 32500, aujourdhui() + 150),
    ('Horloge', 'en pause', 55, 18000, aujourdhui() + 200),
    ('Ascenseur nord', 'terminé', 100, 76000, aujourdhui() - 30);

INSERT INTO rappels (texte, jour) VALUES
    ('valider le devis du Belvédère', aujourdhui() + 1),
    ('préparer la revue des projets', aujourdhui() + 6);

INSERT INTO actualites (titre, jour) VALUES
    ('La verrière du Belvédère est posée', aujourdhui()),
    ('Le permis de la Passerelle est accordé', aujourdhui() - 2),
    ('Le Jardin suspendu a reçu ses premiers arbres', aujourdhui() - 5),
    ('L''ascenseur nord est en service', aujourdhui() - 30);

-- The last twelve full months, rising a little, with some ups and downs.
INSERT INTO ventes (projet_id, mois, montant)
SELECT id,
       date_trunc('month', aujourdhui()) - age * interval '1 month',
       round(budget / 20 * (1 - age * 0.02) + (id * 7 + age * 13) % 11 * 85.5, 2)
FROM projets, generate_series(1, 12) AS age;
