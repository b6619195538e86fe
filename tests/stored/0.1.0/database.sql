
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.delete_requests_of_tenant() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM requests WHERE tenant_id = OLD.id;
    RETURN NULL;
END $$;
SET default_tablespace = '';

SET default_table_access_method = heap;
CREATE TABLE public.api_keys (
    tenant_id uuid NOT NULL,
    id uuid NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    themes text[],
    hash bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT api_keys_role_check CHECK ((role = ANY (ARRAY['user'::text, 'admin'::text])))
);

CREATE TABLE public.audit_log (
    tenant_id uuid NOT NULL,
    real_tenant_id uuid GENERATED ALWAYS AS (NULLIF(tenant_id, '00000000-0000-0000-0000-000000000000'::uuid)) STORED,
    id uuid NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    action_fr text NOT NULL,
    subject text NOT NULL
);

CREATE TABLE public.cache_evictions (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    request bytea NOT NULL,
    mark uuid NOT NULL
);

CREATE TABLE public.conversation_turns (
    tenant_id uuid NOT NULL,
    thread bytea NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    request_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    end_user text,
    request text NOT NULL,
    answer text NOT NULL,
    write_id uuid
);

CREATE TABLE public.dismissals (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    suggestion text NOT NULL
);

CREATE TABLE public.documents (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    document_id text NOT NULL COLLATE pg_catalog."C",
    details jsonb NOT NULL,
    size bigint NOT NULL,
    live_size bigint DEFAULT 0 NOT NULL,
    failure jsonb,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.editions (
    tenant_id uuid NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    theme_id uuid NOT NULL,
    document_id text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL,
    stage text NOT NULL,
    model text NOT NULL,
    details jsonb NOT NULL,
    format text NOT NULL,
    content bytea NOT NULL,
    total integer DEFAULT 0 NOT NULL,
    embedded integer DEFAULT 0 NOT NULL,
    revision bigint,
    lease uuid,
    due_at timestamp with time zone DEFAULT now() NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    CONSTRAINT editions_role_check CHECK ((role = ANY (ARRAY['upload'::text, 'next'::text, 'live'::text]))),
    CONSTRAINT editions_stage_check CHECK ((stage = ANY (ARRAY['read'::text, 'split'::text, 'embed'::text, 'done'::text])))
);

CREATE TABLE public.feedback (
    tenant_id uuid NOT NULL,
    request_id uuid NOT NULL,
    tool text,
    comment text
);

CREATE TABLE public.identity_providers (
    tenant_id uuid NOT NULL,
    issuer text NOT NULL,
    audience text NOT NULL,
    jwks_url text NOT NULL,
    themes text[]
);

CREATE TABLE public.installation (
    singleton boolean DEFAULT true NOT NULL,
    sealed_key bytea NOT NULL,
    CONSTRAINT installation_singleton_check CHECK (singleton)
);

CREATE TABLE public.latency_totals (
    tenant_id uuid NOT NULL,
    hour timestamp with time zone NOT NULL,
    theme text NOT NULL,
    bucket integer NOT NULL,
    requests bigint NOT NULL
);

CREATE TABLE public.lent_connections (
    tenant_id uuid NOT NULL,
    name text NOT NULL,
    sealed bytea NOT NULL
);

CREATE TABLE public.libraries (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    revision bigint DEFAULT 0 NOT NULL,
    model text NOT NULL,
    wanted_model text NOT NULL,
    passages bigint DEFAULT 0 NOT NULL,
    documents bigint DEFAULT 0 NOT NULL,
    bytes bigint DEFAULT 0 NOT NULL
);

CREATE TABLE public.log_settings (
    tenant_id uuid NOT NULL,
    log_text boolean,
    retention_days integer
);

CREATE TABLE public.members (
    tenant_id uuid NOT NULL,
    real_tenant_id uuid GENERATED ALWAYS AS (NULLIF(tenant_id, '00000000-0000-0000-0000-000000000000'::uuid)) STORED,
    id uuid NOT NULL,
    email text NOT NULL,
    role text NOT NULL,
    password text,
    signed_in_at timestamp with time zone,
    CONSTRAINT members_role_check CHECK ((role = ANY (ARRAY['viewer'::text, 'editor'::text, 'owner'::text])))
);

CREATE TABLE public.model_totals (
    tenant_id uuid NOT NULL,
    hour timestamp with time zone NOT NULL,
    theme text NOT NULL,
    classifier boolean NOT NULL,
    provider text NOT NULL,
    model text NOT NULL,
    requests bigint NOT NULL,
    calls bigint NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    priced_calls bigint NOT NULL,
    cost double precision NOT NULL,
    sized_calls bigint NOT NULL,
    energy_wh double precision NOT NULL,
    carbon_g double precision NOT NULL
);

CREATE TABLE public.passages (
    tenant_id uuid NOT NULL,
    edition_id uuid NOT NULL,
    "position" integer NOT NULL,
    heading text NOT NULL,
    context text NOT NULL,
    text text NOT NULL,
    vector bytea
);

CREATE TABLE public.providers (
    tenant_id uuid NOT NULL,
    name text NOT NULL,
    sealed bytea NOT NULL,
    updated_at timestamp with time zone NOT NULL
);

CREATE TABLE public.removals (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    revision bigint NOT NULL,
    document_id text NOT NULL
);

CREATE TABLE public.request_kinds (
    tenant_id uuid NOT NULL,
    kind bigint NOT NULL,
    theme text NOT NULL,
    interface text NOT NULL,
    decision text NOT NULL,
    status text NOT NULL,
    stage text,
    agent text,
    tool text,
    without_llm boolean NOT NULL
);

CREATE TABLE public.request_totals (
    tenant_id uuid NOT NULL,
    hour timestamp with time zone NOT NULL,
    theme text NOT NULL,
    stage text NOT NULL,
    status text NOT NULL,
    requests bigint NOT NULL,
    without_llm bigint NOT NULL,
    served bigint NOT NULL,
    llm_calls bigint NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    estimated bigint NOT NULL,
    embedding_lookups bigint NOT NULL,
    embedding_hits bigint NOT NULL,
    search_lookups bigint NOT NULL,
    search_hits bigint NOT NULL,
    answer_lookups bigint NOT NULL,
    answer_hits bigint NOT NULL
);

CREATE TABLE public.requests (
    tenant_id uuid NOT NULL,
    request_id uuid NOT NULL,
    kind bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    routing_us bigint NOT NULL,
    total_us bigint NOT NULL,
    version integer NOT NULL,
    llm_calls integer NOT NULL,
    follows_up boolean NOT NULL,
    llm_required boolean NOT NULL,
    tokens_estimated boolean NOT NULL,
    folded_text text,
    text text NOT NULL,
    theme text NOT NULL,
    interface text NOT NULL,
    decision text NOT NULL,
    status text NOT NULL,
    stage text,
    agent text,
    tool text,
    "user" text,
    conversation text,
    answer text,
    error text,
    embedding_cache_hit boolean,
    search_cache_hit boolean,
    answer_cache_hit boolean,
    arguments json,
    trail json
);

CREATE TABLE public.seaql_migrations (
    version character varying NOT NULL,
    applied_at bigint NOT NULL
);

CREATE TABLE public.secrets (
    tenant_id uuid NOT NULL,
    name text NOT NULL,
    host text,
    sealed bytea NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.sign_in_attempts (
    address_hash bytea NOT NULL,
    attempts integer DEFAULT 1 NOT NULL,
    since timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.spending (
    tenant_id uuid NOT NULL,
    day date NOT NULL,
    calls bigint DEFAULT 0 NOT NULL,
    tokens bigint DEFAULT 0 NOT NULL,
    cost double precision DEFAULT 0 NOT NULL
);

CREATE TABLE public.tenant_limits (
    tenant_id uuid NOT NULL,
    limits jsonb NOT NULL
);

CREATE TABLE public.tenants (
    id uuid NOT NULL,
    name text NOT NULL,
    revision bigint DEFAULT 0 NOT NULL,
    suspended boolean DEFAULT false NOT NULL,
    allowed_hosts text[] DEFAULT '{}'::text[] NOT NULL,
    mcp_servers text[] DEFAULT '{}'::text[] NOT NULL,
    origins text[] DEFAULT '{}'::text[] NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.theme_drafts (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    base_version integer NOT NULL,
    source text NOT NULL,
    is_toml boolean NOT NULL,
    saved_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    saved_by text NOT NULL
);

CREATE TABLE public.theme_trainings (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    lesson bytea NOT NULL,
    trained bytea NOT NULL
);
ALTER TABLE ONLY public.theme_trainings ALTER COLUMN trained SET STORAGE EXTERNAL;

CREATE TABLE public.theme_vectors (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    phrase bytea NOT NULL,
    vector bytea NOT NULL
);

CREATE TABLE public.theme_versions (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    version integer NOT NULL,
    source text NOT NULL,
    is_toml boolean NOT NULL,
    published_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    published_by text NOT NULL,
    restores integer
);

CREATE TABLE public.themes (
    tenant_id uuid NOT NULL,
    id uuid NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    language text NOT NULL,
    embedding_model text NOT NULL
);

CREATE TABLE public.tickets (
    tenant_id uuid NOT NULL,
    hash bytea NOT NULL,
    purpose text NOT NULL,
    member_id uuid,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT tickets_purpose_check CHECK ((purpose = ANY (ARRAY['session'::text, 'password'::text, 'entry'::text, 'setup'::text])))
);

CREATE TABLE public.writes (
    tenant_id uuid NOT NULL,
    id uuid NOT NULL,
    request_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    end_user text,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    call text NOT NULL,
    state text NOT NULL,
    question text,
    definition bytea,
    expires_at timestamp with time zone,
    thread bytea,
    conversation text,
    resumption text,
    CONSTRAINT writes_state_check CHECK ((state = ANY (ARRAY['waiting'::text, 'dropped'::text, 'outdated'::text, 'unknown'::text, 'done'::text, 'failed'::text])))
);

INSERT INTO public.api_keys VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '2b98cdc8-3f40-424a-bd17-2c384e0db137', 'First admin key', 'admin', NULL, '\xfd890a40c3383ccdd2566f319687b3e78a4e977535a5dbd058b7d5b402044eea', '2027-01-04 13:05:51.04541+00');

INSERT INTO public.audit_log VALUES ('00000000-0000-0000-0000-000000000000', DEFAULT, '01a2e0ce-6009-73fa-8423-cd636631478a', '2027-01-04 13:05:51.111738+00', 'TURNOUT_OPERATOR_TOKEN', 'Tenant created', 'Organisation créée', 'Benchmark');
INSERT INTO public.audit_log VALUES ('00000000-0000-0000-0000-000000000000', DEFAULT, '01a2e0ce-6064-76f6-afeb-c22cf3fa82a5', '2027-01-04 13:05:51.203995+00', 'TURNOUT_OPERATOR_TOKEN', 'Limits lifted', 'Limites levées', '81eecae6-da40-4eea-a4d1-3c5f6c274edc');
INSERT INTO public.audit_log VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', DEFAULT, '01a2e0ce-7700-7777-beab-d5c85efc7d9d', '2027-01-04 13:05:56.982856+00', 'First admin key (API)', 'Theme published', 'Thème publié', 'shop');
INSERT INTO public.audit_log VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', DEFAULT, '01a2e0ce-787d-7033-888d-c7fcfd14e24c', '2027-01-04 13:05:57.369717+00', 'First admin key (API)', 'Provider saved', 'Fournisseur enregistré', 'spare');
INSERT INTO public.audit_log VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', DEFAULT, '01a2e0ce-7a40-7600-9943-7262bb246cbe', '2027-01-04 13:05:57.795401+00', 'First admin key (API)', 'Document saved', 'Document enregistré', 'shop / returns');


INSERT INTO public.conversation_turns VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '\x398464fba990ae0b16d4febbed553b521a4612a8c1d7ae06032e5af0d879591e', '2027-01-04 13:05:58.312011+00', '01a2e0ce-7c05-715c-95cb-6cc9d4549088', '01a2e0ce-7620-714d-a11e-34d8750f633c', NULL, 'add vat to 5', 'That makes 6.', NULL);


INSERT INTO public.documents VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', 'returns', '{"date": null, "index": "default", "title": null, "author": null, "source": null, "metadata": {}}', 33, 33, NULL, '2027-01-04 13:05:57.554465+00');

INSERT INTO public.editions VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '71e521b1-6655-464d-ba6b-f31912b14394', '01a2e0ce-7620-714d-a11e-34d8750f633c', 'returns', 'live', 'done', 'sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41:mean:int8:unit', '{"date": null, "index": "default", "title": null, "author": null, "source": null, "metadata": {}}', 'text/plain', '\x7b227469746c65223a6e756c6c2c22626c6f636b73223a5b7b226c6576656c223a6e756c6c2c2274657874223a2252657475726e7320617265206672656520666f722074686972747920646179732e227d5d7d', 1, 1, 1, NULL, '2027-01-04 13:06:07.097709+00', 0);



INSERT INTO public.installation VALUES (true, '\x3737582e5b6d9fe69262161f2401882ccc90f7cf0f6a73a8293c1893bfa7030fb0f70d551cc552037a34440c27799185c29d924762989659a0b43612121fca96988ac67b82205d');

INSERT INTO public.latency_totals VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '2027-01-04 13:00:00+00', 'shop', 45, 1);


INSERT INTO public.libraries VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', 1, 'sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41:mean:int8:unit', 'sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41:mean:int8:unit', 1, 1, 33);




INSERT INTO public.passages VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '71e521b1-6655-464d-ba6b-f31912b14394', 1, '', '', 'Returns are free for thirty days.', '\xf70218060a0ee4ea0e2938fde9cafecbf3080f00fcbdf9fe4e0fdbfbeee91517fef2240ae3fef6f3dfea0023e9edf11528312123b913e90005f7ddfe0ddace06f4e5defd12cfffd1fc10291b160ce71cf5fe060636040921420612f2eee7c6c80a1f02172a0afcf0fbec1328ea02ecfc30fdfb34abe824e2322b20dabacc0d00d84302d2f4141408e7feda382cc8e912292b2ee01dee0a1b1a8ac8f11701fd3b2fda1f322203f6f1e5e0f6eaf1d21bf4ec09ee16d2fbd3131016e4fa14ed1cfabffd1700f749150423e413f8ffd41af61acdf320391d0ddb1bfbdcc90bf83900fcddd7f8e0f0ec7fe312e310f01804f811e8f616211b0af8df3deff7f321f0eeb90efde8f6f1202a05ea1ff707e90fee34ef05f21c02e0061ce00719fd09e60d19f333ff17effdf1d2daff2f06130809270d0d1416d3ead917492eef344a100011fd3d3802f90f0c0a0b35ded618f6f11bdce2dae20724fbd7f5394af1f8d007120afbdd1600e00d021002ecfc08cae91702fd051413e21df81501fef7bc00d2');

INSERT INTO public.providers VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', 'spare', '\x8c253d2a818b1956ddcdeea23962eff27024df4edfd2cf6feb6e012fb8b617844aebfcb91a11cc60eddb6e1cf3a1d1a4d3031fa6c521af36b193469e8dba7a51098fa343c2c22637ffb2ed6a5f1e61fbe2c685f273248b5827b5d57be48036972d725841771f4209c0db8ef22907527c3f7d7626db3e5e23702b5599a121b2caaaa327b88e92a12f6a9c06a876dac07d9d5f', '2027-01-04 13:05:57.284676+00');


INSERT INTO public.request_kinds VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', -7392824166309211211, 'shop', 'ask', 'MATCH', 'answered', 'rule', NULL, 'vat', true);

INSERT INTO public.request_totals VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '2027-01-04 13:00:00+00', 'shop', 'rule', 'answered', 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

INSERT INTO public.requests VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7c05-715c-95cb-6cc9d4549088', -7392824166309211211, '2027-01-04 13:05:58.277+00', 0, 0, 7228, 35104, 1, 0, false, false, false, NULL, 'add vat to 5', 'shop', 'ask', 'MATCH', 'answered', 'rule', NULL, 'vat', NULL, 'first', 'That makes 6.', NULL, NULL, NULL, NULL, '{"price":5}', '[{"kind":"tool","tool":"vat","arguments":"{\"price\":5}","started_us":7310,"took_us":111,"output":"6"}]');

INSERT INTO public.seaql_migrations VALUES ('m0001_tenants', 1799067949);
INSERT INTO public.seaql_migrations VALUES ('m0002_themes', 1799067949);
INSERT INTO public.seaql_migrations VALUES ('m0003_requests', 1799067950);
INSERT INTO public.seaql_migrations VALUES ('m0004_conversations', 1799067950);
INSERT INTO public.seaql_migrations VALUES ('m0005_documents', 1799067950);
INSERT INTO public.seaql_migrations VALUES ('m0006_members', 1799067950);
INSERT INTO public.seaql_migrations VALUES ('m0007_learning', 1799067950);




INSERT INTO public.tenant_limits VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '{"themes": null, "documents": null, "storage_bytes": null, "cost_per_month": null, "tokens_per_month": null, "llm_calls_per_day": null, "requests_per_minute": null, "concurrent_llm_calls": null, "requests_per_minute_per_key": null, "requests_per_minute_per_user": null}');

INSERT INTO public.tenants VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', 'Benchmark', 4, false, '{}', '{}', '{}', '2027-01-04 13:05:51.04541+00');


INSERT INTO public.theme_trainings VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\xc8d5a3686e672377c615809659de475c65400b547af3b6c5d8907d1e308aeb19', '\x010205686f757273077061726b696e670080038006290b13bd1c2ed2bc1c965abcd697e63cf0217fbc8a35babc25f405bd10c972bac83025bcd89b82bb6a30e5bc559dafbcb59b63bdf4ba5b3c404f533c24d3ee3c687b923b94127fbd8f93adbcae3e833cac8d1f3c8089aebb628615bd8414af3b68edd63c41eafebcea7ad63ca4cc34bc36273f3c8e1882bcf80829bbb2b19fbc98cac5baeeeda23b88f5163cba8a133d328e343d90f1903b200a37bb2812a53be48c513df0247bbb352eacbccace703de4c52abbc0e0563bb583adbcb4634fbcead0d9bc9410933d006681bd14e86ebc3e522abd81fd89bc3a674b3dc0938a3dde6b2c3c804699bc40952ebc5922c03cb3819bbd0c7c813c6aed1bbd286b343c18e6e93cb4ce903cf066d4bb50b923bd940497bc3c2014bd40b097bb70539a3be86ae4bb2c98b63cfe5c0bbdd206a0bc4c2097bca1b208bd600d953cdfaddb3ca0f7ae3c149e50bcf3ce05bdd3ab80bc3074f1ba2858aa3c848dee3c5aaf0f3dd4a1133ca25f2ebc9531953dfc6db23ccea0bdbc45c7363d99cde03c449b04bda5789b3b4877423d0cfabb3cc8d0843cb0ad7fbcf8ef8fbcb69103bdb237803c2ea420bcf112cbbc84ae58bbd071a63c723d14bda7a5b2bc109e9abc801608bcc451b03cfd355bbdc4d3053d0dbf283d20b1ddba64497f3ca830a93cef3f5dbccaf80d3d9c602a3d403f86baea43a6bda52406bd0cc95d3c4c7bb23b0c2c930800a154bb94d7cebc2cce01bda4ab253d57fcfdbcf45447bd48011fbb9cc9f0bc0c64a2bbe04f7fba26e605bd780a68bc23c37dbd307de8bb650053bd5695a63c743c313d3ed11f3db2cd283c460bd33c2c219c3cbcdf80bd946c88bcf8b186bccea385bc5e25c1bcb0cf83bac03661bbb095adbbe0018abbf074963da4092ebdd1ac27bd1c04d93c3056033be51de13c72524f3d20c1cfbcdd3dce3cdcc681bce3b082bcd411363d4e8dd43c28bfbc3b7065313b84344dbccf0f11bd50ddb53bc55a2a3dcc6c743c8ccdddbbf6d1003b4499073d0049df392e2a963c3cae503c779c303cfded03bd90cbe0bcdb493c3cafe90a3d9bb93fbd08ed41bc94baf5bcd8ad18bc29a53d3d15bfdb3c4cf823bb00c9ba3cd014f3bcfbab4fbdd47092bc431ca5bb42da88bd89a2e53cddb2803c3cd5b53dd0aa13bb1831a43d8f70a63c1eb0663d84690f3c33069f3cc02d883bde7e57bd00230c3db4c3b83b4812e73cecf93f3b299b2b3ce0c4bebc4e94a1bc0cb7403d90843f3d40742fbc7032cd079725983c385a953b3fe7c7bc9f512e3d92f3b93cc96d26bd460bb2bbd6d0843dee07783d54ffc13c86dccd3dacd6f5bb6025093d58d565bdb2c70ebcae28193c409ff33c109ada3c6e53363d247a53bcfe791f3c1ceeaebc9e860ebda8a19bbd18ff5f3da9d3663c5e0ccc3c50fdfdbcf8087b3ce818fcbcb21fe63cf00a44bc001b083d92655d3d80ec6d3bbc41643d28e5083a26b5403c1ed3553d7ae78c3c3c2ed03b0981023dd76133bd785ba1bcffec41bd94c6133db2144f3c23e784bc89fcbcbc0080bc363e1e6ebc1a88d13ca3511a3d50d95ebdc6d915bcd0d63ebc58ba193c6ecb51bd98fba33ca98d373c809aafba142c7cbb281be53b54b718bd4070823908b58b3cc2bed43cae2ea0bc80d1b8b900cba438c8ecab3b4f431ebdc2d894bc6217dabc006072b7827121bd9e1b83bdb99e5a3c74fb0cbdc8c9393d7663f2bc80fda038c1d9b2bcb881e43a4745e3bc6fb6bd3c4856933d8aab8c3c02f5bc3c70fec13b8ee9bcbcf0675dbc1ce01d3d0007a0b9840c603c007b92aec02f343c3343cebc00361ab9741bf33bfa77263d60e4bfbb5bccffbcf7ac0abd7d35043d80c8003b9af4213df5b1ad3ce4daca39a44301bd88ffb13c204e8cba685ea7bcd0d866bb860cab3c78a788bd6359ed3c5aff023cd014983d428b18bd0c4c0bbdd815113df37726bd8c58b63cb463cfbcd912923dd4b5033c06e00f3d59f825bd40110cbc46f494bd70f8d73cf47319bc914fc0bc4c3f41bd1886533dfbb9bc3c189678bdd010d3bb40bfd93a00296fbcfaa2b6bcc8d5debb80714f3c70f78bbbdd99333c2ca7353c9ec4b43c0a2f503c32de81bd10dcf9bba84d5f3b48c9463d249b36bcd687823c1e4d1bbc00a6dd3827a503bde8c9af3ba68a5abc2a0b133d1c2ed23c1c965a3cd697e6bcec217f3c8835ba3c26f4053d10c9723ac830253cd89b823b6a30e53c569daf3cb69b633df2ba5bbc484f53bc24d3eebc687b92bb95127f3d9093ad3caf3e83bcac8d1fbc7e89ae3b6286153d8014afbb68edd6bc41eafe3cea7ad6bca0cc343c37273fbc8d18823cf808293bb2b19f3c98cac53aeeeda2bb88f516bcba8a13bd328e34bd98f190bb200a373b2812a5bbe48c51bdf0247b3b342eac3ccbce70bde8c52a3bc0e056bbb683ad3cb4634f3ce8d0d93c941093bd0066813d10e86e3c3e522a3d81fd893c3a674bbdc0938abde06b2cbc8046993c3f952e3c5822c0bcb3819b3d0c7c81bc6bed1b3d2a6b34bc18e6e9bcb4ce90bcf866d43b50b9233d9404973c3c20143d40b0973b74539abbe86ae43b2d98b6bcfe5c0b3dd206a03c4c20973ca1b2083d620d95bce0addbbca0f7aebc139e503cf2ce053dd3ab803c3074f13a2858aabc828deebc5aaf0fbdd8a113bca35f2e3c953195bdfc6db2bccea0bd3c46c736bd9acde0bc449b043da5789bbb487742bd0cfabbbcccd084bcb0ad7f3cf8ef8f3cb691033db23780bc2ea4203cf112cb3c88ae583bce71a6bc723d143da8a5b23c109e9a3c8216083cc251b0bcfd355b3dc4d305bd0dbf28bd20b1dd3a63497fbcac30a9bcee3f5d3ccaf80dbd9c602abd403f863aea43a63da524063d10c95dbc507bb2bb082c938800a1543b96d7ce3c2cce013da4ab25bd56fcfd3cf454473d48011f3b9cc9f03c1064a23bc04f7f3a26e6053d740a683c23c37d3d207de83b6500533d5695a6bc743c31bd3ed11fbdb2cd28bc440bd3bc2c219cbcbcdf803d936c883cf8b1863ccfa3853c5d25c13ca0cf833ac036613bb095ad3bd8018a3bf07496bda4092e3dd1ac273d1a04d9bc305603bbe41de1bc72524fbd20c1cf3cdd3dcebcdcc6813ce3b0823cd51136bd4c8dd4bc28bfbcbb606531bb84344d3cd00f113d50ddb5bbc55a2abdca6c74bc8ccddd3bf6d100bb449907bd0049dfb92e2a96bc3dae50bc779c30bcfded033d8fcbe03cdc493cbcafe90abd9cb93f3d08ed413c90baf53cd8ad183c2aa53dbd15bfdbbc50f8233b01c9babcd114f33cfbab4f3dd470923c421ca53b42da883d89a2e5bcddb280bc3cd5b5bdc0aa133b1831a4bd8f70a6bc1db066bd83690fbc34069fbcc82d88bbde7e573d00230cbdb6c3b8bb4812e7bcecf93fbb299b2bbce4c4be3c4f94a13c0bb740bd90843fbd40742f3c8032cd87982598bc385a95bb3fe7c73c9f512ebd92f3b9bcca6d263d440bb23bd6d084bdee0778bd56ffc1bc86dccdbdaad6f53b622509bd58d5653db4c70e3cae2819bc3c9ff3bc119adabc6e5336bd207a533cfc791fbc1ceeae3c9e860e3da8a19b3d18ff5fbda9d366bc5d0cccbc50fdfd3cf8087bbce818fc3cb41fe6bcec0a443c001b08bd92655dbd80ec6dbbbc4164bd28e508ba28b540bc1ed355bd7be78cbc382ed0bb0a8102bdd761333d7c5ba13c00ed413d93c613bdb0144fbc24e7843c88fcbc3c0080bcb63e1e6e3c1988d1bca3511abd50d95e3dc8d9153cd0d63e3c54ba19bc6ecb513d98fba3bca98d37bc809aaf3a132c7c3b201be5bb54b7183d387082b90cb58bbcc1bed4bcae2ea03c80d1b83900cca4b8c8ecabbb4f431e3dc2d8943c6217da3c008072378371213d9d1b833dba9e5abc74fb0c3dcac939bd7663f23c00fda0b8c2d9b23cb881e4ba4745e33c6fb6bdbc475693bd8aab8cbc02f5bcbc6efec1bb8de9bc3ce8675d3c1be01dbd0007a039840c60bc007b922ec02f34bc3343ce3c00381a39741bf3bbfa7726bd60e4bf3b5bccff3cf7ac0a3d7d3504bd70c800bb99f421bdf5b1adbce4dacab9a443013d89ffb1bc204e8c3a675ea73cd0d8663b870cabbc78a7883d6459edbc5aff02bcd01498bd438b183d0c4c0b3dd71511bdf377263d8c58b6bcb363cf3cd91292bdd6b503bc06e00fbd59f8253d40110c3c46f4943d71f8d7bcf473193c924fc03c4d3f413d188653bdfab9bcbc1896783dc810d33b50bfd9bafc286f3cf8a2b63cc8d5de3b80714fbc78f78b3bdd9933bc30a735bca0c4b4bc0a2f50bc32de813d10dcf93ba44d5fbb47c946bd249b363cd68782bc1e4d1b3c00a6ddb827a5033de8c9afbba68a5a3c80038030805e6f393c6f68bd0f3401bd8a2c423da058d6bb7161133dfef527bd3c9f37bb056fa03d97fffe3c76aa10bd49dc183dfa70e6bd279d843dfe7ca63d00e0363d7c19ff3b824bebbdcc3663bcfa099b3c71c1193dd57b9bbdcea197bd95c146bd4c7fd6bc314497bc65c3213dd2cb113bc76f1f3daecad1bc73a72e3c14c220bdda84053ccfc3aa3c946a783d0365d13d5ba3843deb7241bd325df63b5a87273cddad373dab31c5bd80fa61bde373d73d45cfc83ce8d0c43be51b1f3c1eecf5bc66ee3c3d6786983dc8a566bd3bde5e3c464c6dbdd622d3bc2c25f63b1c16e93dcbdd1bbdceca0dbdbea798bc8911113d419ba5bd82a13abc6fefbabddc42323d964c1f3c3b9124bdd69b2fbd396f5ebcaa79953cded4c1bd14327bbb36f2183b2a19cebce3f7663cf90b34bdb423d2bcb8a8adbc7a418bbd6eb63c3d6371b0bce2b2813c9a5117bdec7361bdb4547ebc86f4663bff2f833d12643f3d86cdf73d0484063ddaf174bb7b72ab3d4901b03d0d3003beaa6bc23db037e5ba653692bd5c4874bc4cbc823d1e216c3dca9aeb3d1a55403da2864e3cf49a52bd74604f3d3e6363bc194515bd21e69aba267a523d10bdacbdca7d9ebdc0e14abbb8936dbd86b9153eaa588dbd3c0abbbc2099813d28b6c3bcafdd513c8a8d823d8f2f52bd3e2c203d3920793d9405243daa851dbe167a09bef6bf253ca2197c3c950ee889d903bbbdc9f9c5bd7f474bbd9828833dd465a7bcee2df8bd206d4c3ae17746bc8a5d9dbda83cfe3ce702983c8fbc3abdb6b9bdbd80e005bd6d9c8ebd4880813d1f92343d5c0c423df1a8b03c02f515bd5d76cf3c78c701be6220a8bc061c083d68bc8dbca1ed37bd140fb4bce979a6bcb30f643bb52c9d3c68afe43d40f853bd0ba6dcbda822a03da713a93c63d3433d4d43853d4888e1bca4ed8b3c771ddfbd43f3adbcd2c2f53cc8c42f3d716aaf3bf9edb73c5077273c7d669a3c3611573c9ccec83c6c2519bbc2b2bd3b34ce47bc29adc7bc4aef473dcea01fbd6a201a3d9b9c6f3c9c2f9fbd30af03bd3bd924bd8a80d23dd4fdbd3bbaea13bde995d6bdd03860bd19fd943cfe4b383d529e1b3d3850373dfadff0bc54bd52bdaab9b93b40d1883b11a1d6bdacd69b3caf706b3dfa53153ecb12263d2d38d43dd7ba1c3d985c2c3efe9f153cb13f3d3dc5c5973ddea60fbedaabd43b7510b6bcceb4903c81741e3bcac71f3ce652febda2ec6bbdbd710e3e1e61983d94889dbcdad88f099cf5463ddca68ebb6e2d06bda596bd3c24964e3c8c56e6bcdaab49bd2866a83db43d5e3d1158633dbe7bde3dc66ffeba5d9d073e6c622ebd9adbf03c18016cbcec458f3d233db53d5e5708bd7e39b53cef94cdbc600279bb6a8d19bd6be3b4bd0877a33dc4b91e3cd88ede3dc5a37cbdc71febbcc53955bdfea441bdffedaabd6825ce3c9a1f913de8e3c9bbd5cc683d1c203ebccaddd2bcac2e813d0f1f623d2164c83c5b704a3d0a71a9bd74dd703dc6f37cbd0e95553d68da833b505fd3bc5b498ebc4e714cbc275653bd0754603d04a2913d065a3abef794503db337283d10b4893d7e386dbdbc10833cc5291a3dbeb7b33c83f480bca903bebd74350dbd555e61bda950a1bd097f683c70381ebb6afbadbca88f31bdebc5cfbcb2af20bd3c6542bdbc9681bd01f66fbde77a28bd8c7db23cafdb21bda1418bbd424fef3cd7f988bd20ffd33c624186bde8b473bc82e13ebc64c8a13cfc18083ee61a433bac5ae2bc24cf213c61f01fbdce014a3da572c63cc8ea5d3d5609dbbbfdc45cb23213353c840a8abc022bb73db0c2beb931e4db3dc464603a57dff7bc10be2dbdc48d8d3d904750bcad080a3ef67b0c3db2d8e0bc7cee2cbd4cdc6d3c083b833d404b14bca591bebce0bcbb3c7a1eb8bd46531d3d61dfbd3c5236543ebe3097bc00e15abdee10183d90da30bd08a3fc3c14521ebdb1300d3ec4c7e33c86ade83d020542bda71adabcbfdff3bd9407a23d21684abd3f48693c6f97c2bd0c0a593dd2fd683dd074a3bdfdbf80bc63fe5fbcd08600be2998063d2c16483c6c90183dab7988bcc7be863d7f53acbd630b223c64d3923aa4ede0bd43768a3d7e1dad3cf85d263d2f8b97bdb026a33bcd41a0bcac8ebfbc68a71f3cbd7f39bd00135dbc7922e73c438b8bbc80a69b39c8cd2a3b50f6c33c802b8cba5ba0823cb9098a3cd595903d40abc43c9aa490bd30ffbe3c88bd05be2f27bc3c96c8273cc221ad3da042883ba8a1d3bdc2a8a7bd1541863c13cf373d6656b33c5193dabcf278893c8871cdbcb16cc33ca4accd3dccc0d7baa9cdafbb751505bc386695bc9808a4bd33fd67bd503cccbc74a606bb8819b23daeef543d9ac3b6bcab93b23dca23e03a5a849f3ddcb7e4bcea4e36bdbbb9bd3d9140973b59af823d1bd9ebbbac0600bd6ea6053deec4b23dd60691bd4c8f283dc4b81fbdbc0690bcce72a63d2340093e8789a63c64e04a3b3f26b03bf4b1b53d490b17bd602c603d0650f8bd465cf73c8c036f3d187402bbe5874abda92d8ebde1f74e3df052b4bdcc6208bde59dbdbb30fd60bd6eda9f3c4cc580bd94c205bbd23647bb41fe93bd0c86533dcdf2b43cd212abbb626ec8bcfadd45bd087a31bd6367163dfad7313c6ee9ad3d5b14223e599cc43db82e1dba767b953d747a673d388b30bd52c7a63dca382cbdf44f9fbd034d37bc8786b93d71d3fa3c1596c23dbb18153cf8a215bd6610a9bd5e1f333d9fe38d3cf4b2283bcf7c2fbd84388a3de11a7fbd5f2c74bd288bcfbcd652eabc643e363b2f28a7bd8818b23c6039063eecae033a56cc493d7976d93d414204bdd7d3893cdb3bad3df3c5dabc26c0c8bd14cd41bd0a69053dc087333b282c96892b5f62bdbcf900bef8259ebdac275e3db838703da5d58fbd322b87bde4c43e3c270dc13c1423413dd02615bc78effebd3221c8bd588febbd288a8ebd104740bbb00c003e7856593d46fd9cbcece674bb8fb7ee3c9c6b9cbddee89abca4ee24bb15e47a3c973097bd735760bb2f8b33bdd3bb2f3dbcfcb23ceeba343dc1f28fbcc33467bcaef2f53d8178e13c52e48f3df2ed0e3dfb9704bde81ade3c5a54e9bd739f04bc6419ea3ca6a00dbd6c4aea3b873dee3db07382bdc639183d6407533a48bee63baee15c3dc6b8333c650fbdbc4d05943cd0b612bd1bdd60bc53ff153da6c1e93cd39354bdaf2b8bbd413f403b785c903df89977bbb8a021bb738302be8c3936bd0ca1c6bb65ac723da1a1523c178e383d15dfb1bcd894b1bc1086953c740452ba5821f7bd66431a3d9dfd183cd758153e15772c3d3670e93d22254b3d0cb8343e352ded3c0c46e4bc617130bd91ff2fbdde8093bce955543c5cfcab3d47c71fbd187bca3c12dc42bed14f30bda986823d0305a63d292696bdf31d5c09ca29cd3cd381cfbd50c1513bafc8843d9003acbce2dba0bdc153023c46313b3df3730c3d1ae97f3d5dcbf23de515bcbcd2fff63d4e5b88bdd9b52abbfdba0f3cf149073e5d12343d2df6403ca5b2babc12145ebc85185bbd46fb37bd9ee7a1bdf06fa53d045dc5bc56af14bc2f464dbd2b81fc3baeab23bd3c72633bb6d3cbbd5802853ddd17863d94f9bebc8b54923df0d7e5bceaeb99bc13808b3d9a05233d237bd73c3aafe63cf4da93bd03490cbcde658cbd4855cb3dd3cd5ebd628da4bb48f2a9bda60aaebbc9da00bdbc9a49bc2ab64c3d871465bd82aa99bc4cabaeba0ebc483debae12bde0a5d33b1d32b1bcb3786f3dd37ab43b5278c53bba49a8bccbaea03cb3b352bc1bde1c3d2e85abbca8a85abd5b4f5bbc455ea0bcb2d54a3c82f5a2bdb7bf01bd0eaa94bd137834bdc250e13c208c1fbc1f1a13bd7405ea3c5852f2baf5a691b94c5c21bdf286ba3c1feca2bdd443293d30e3ca3ddca6e8bb0acd863c7c19a93c1f6de8bbbc92823deee27f3c4e0238bde6c034bd9c6163b26c1ca53df490853cb6bc583d05be72bdb9d99e3d416a94bd8c8e49bcee27a6bc50e4623d43a0ea3c24e2193e2d8c11bce748103c00188f3b926aad3cabd351bd4b0e6b3c8e3badbd8d79983df43ea7bde638df3cafde8dbcae5cf13d087f1cbd8ec60dbd684e103d19a253bd0617013d6cf468bdd283bd3d234a6c3d7296643d5c94bcbdf05cb3bbd203ebbd60da6c3c6d7bd5bcafc2f3bc702af5bd8933093e720a7d3d28d4c3bd47a281bd7183de3cd47a7abcc8db78bcb07b063dab1e243c314d2fbd2383053dc5ca5ebc331475bc43a9663c5a83f8bd8c9e2a3d1f7255bd9b61683d48d536bdfcf409bdf51473bdeb0e96bcb4cd203d038cddbdcbdb39bd1eea343c7c8a70bdcb3515bc26054c3d6812013d24fa78bd15e895bc223ed63c4dbc223d19cb5a3de52b15bdbdef0ebd84a9eebdd3a5423d5f3dd83d560a9a3d9ee024bbeacaa7bd7056c9bd600c133d00066dbdea57c63cbc28cbbdc88ca0bc515ac5bcefce39bd66dff13c9f59ec3c3a1315bdfcaa86bd2c778fbd74f08abc9135c83cf39ce1bc86b2c43da3c9e03df67f8f3cef2870bc9576a33de292583d0678e03dee3f22bde3457ebd3bb7ea3d9012a5bcc908053d84098fbd302983bde014ab3b23e4263d7c5c94bdbba98cbcecbc75bcf233a4bc64c8913d9cbb613dc2748d3b7e8cd7bc4f2ed1bc5e1004bc043973bca8ecd13c50e704be1c169d3c6d7a853d803bbd382f3631bd53eaacbd24230bbdd3f096bd9c0b133d180f4e3d989e2ebd2267233cf8ea1cbd549eaabccce628bca4714cbd37079d3d87d9643d61f41ebcc42b8dbd22f03abdac0e2abdc4de85bbbc064e3d6465883d5d90e73dc9027b3bbb3799bccaf3fa3d3d10943db3b4bfbdea46463db02ae63c5b19ccbd1af4653d8bd6733c5867d2bbfd09063eab5d843d657ff83c108130bd597fd33ba6ebaebcdc5c39bc15d5843cfb38143eacf786bdee6242bd28066ebd3bcc65bd1373a03d81d305bea9c88b3d1859a73dd6f6b9bc035805bdec15df3d76be2bbdac02ad3b95b8563d5ae6f53cf43629be9e6c0bbd59ca81bd007ecabc684b8189adbe62bdd07a88bd7c24b4bd08e1573dd01eb9bc9ae45dbd2a3fd43a20b321bb980172bd4944083c362815bd97a677bc905dc9bd5a8082bd42202ebd5f67d63d76f0a23d215fcb3dbc4fb93bac290fbb02cfe23c5a0e4abdcced4abd6affbcbb8cefadbc91fb9ebd386daa385e3443bd9f0b853d3076b43c47f5993d982214bd842293bdead3a93d9d40a0bb767a093d80bb03bc963a93bdfcb78e3c8ad997bd420f0abdac26783d6fc6fa3b3865c139d69787bbde58e5bc88cd3ebb27dda3bd3878123b8324e53ca41c1dbd06152fbbdf70acbd92bd9bbc5c230ebd4d2d033db45be73bea470dbd02071fbd7074303db20d083d12468e3d0a4c72bdb2ceefbdfe74a8bc9126033db44fd23ce5c0cd3c8ccad83dd0db48bd25568bbd8abb6fbde051fd3c2a6294bd6e3b6b3d0f2bb43d4077a73def6e653d3d5bfa3dce52083d16bfc23de67b83bbe09d593ce7b2533db5b1e6bd4ef1833de2b2503dbdc8283ca463173cedb3c43d429303be06c421bde908cb3d989b0b3d23a8b5bd71ff8a0904ba013c28ce19bc207afcb966f7393d353c733dc1b359bcbc9f553c8c7fb63bec079e3b9075b63d2b6e8c3d75e907bde1ea173ed9e476bdc56b523d8f80083c4c2f883d3bd7973dc4e3abbb3a1b323da8c9aabdf83ca03b24d2a43b6ed47bbddfe6993d42262d3db22a633d237214bc6de5a4bda47c31bd881ff73c942856bd24fa743d427e943dd4803dbb786f693d695f153df672143d6d629d3d3695493d8c38d73c0a6e0f3da29e033c0dc9b53d2092a5bd82be6a3d110a8abc22313ebd1c63883c3f2aad3ce046efbc23ab653d195d9b3dcb1156bd8a251a3d3915983cf5b32d3d2cfaa0bd2a941e3d8479d63cfcc54f3bea43a1bb3e0f8c3cc5cd80bdf6738f3de65745bdae6b483d3128afbc6f7bc53ce651e43b2bf41c3bef6607bdd3c445bdf8f5eabc2274ed3c9ede15bd00c8323a9db09f3cc97c98bc500c263b16dc20bd80fcc6bb06c0453c08d290bd45c5a0bc290a6a3c04c2303e3e59653d1a31853daa701b3d35c27cbd83e68d3d446c683dd550253c4e7357bc6ae470b237f3833d2458bf3cc85c993d889468bb88d3763b5628223c438014bdb6153cbd0e39063c2737533d2284cb3d9a84423dc8b556bc2d9358bdc921593c94d2a6bc30c60a3daf3281bd85b4493c79be0bbe3d48723da748093db0a3f63d8ddd913c5e6ab0bc1e815e3d1ab373bdcc05803d9fd691bd7caeec3d3acec33bbf71e73da05d9fbcf98c91bd04fbc1bdf1406bbd186ff2bb3c8313bd60a39bbdc898d23da6d8743dce14dcbddab37fbd45a9d7bc5f23babd5e86f93ba51ee9bc04f0a9bcd3741ebd36c68f3c0c6ea7bda81238bd3bde913d6852afbd04309c3c7f34e7bb02ee393d1dda11bd305f8cbc71fd84bc383ba4bb6f35f6bd3943933b13c927bd04bfedbbe53c66bdf5accdbc1061c63cdf7083bc64abfd3cc5ceb5bcfb2931bc7841553d598391bc37b35abd14a5a13b8373e9bd32d6673d7c42a13d0d12a43cfbce9e3b900dd4bd2921a5bc60aeefba0004253dd7ec48bd4c5d6ebd449f31bd12c9d9bceac80fbdd39d5ebc10264c3dba07403d7d5aa3bd9cb3e93bff4e37bd19f8da3b46ffe03b79a40b3dfd70943d31d2523d435810bc67bf0dbcf443a83ced90dd3d1e90afbd40af86bba696ce3db964b43cd837683a9cf3af3ce54f32bd54f3ea3c543dbd3d0cbdc0bcce832c3d928b76bdd5cc86bd8b94b63dfcfbca3dd813f0ba327ab53c8f2cf4bc2ff1613c01785ebdf51c053da43e19bee0ae753d0f614a3dead8e2bc73e288bd7c80f93b3a084fbbc288adbd8fb0e9bcd2320e3d256d23bda06ce93b988934bd703c13ba0ca937bdbd3f80bdda32033df13f753c1c39503de25c80bd85ed9bbdfe41bd3b0588913a530f413d33feaa3d1a78ac3d903c413d35ac063cfaf6293dcc5f94bb6e5107bd25ccb73de4a2de3bcbf385bdaa6f82bc461b9b3d7aae203da114363ef551c3bcb560953cb9cd19bc816d413d52e5243b0bdf0dbdc1fa6cbce518963d8af27fbd23cd0dbd701205bc12bc24bdb56b8a3da01d95bd17a24a3d53eae83c366460bd8e43c93b88abc03d7586453ddfb4713dca28b63dbda336bc90bf17be8cd4a7bd605dac3b64f2743dd63c11894bcee0bc7995a2bd757f2bbd1620e63c5276d63c79295dbc143980bde49fb0bc024bce3b1ddf853cf898e0bc3a8efebc624ed1bdad6abbbdd9b8ef3cb606a63d736f943dce27e83d9d87473b125fe4bb3cad6fbb2f82e3bd559525bdd2c4a4bc90174bbc615776bdb8d0f0bc4967adbd0d5c453d0344a53bce0db13df6d12bbd8079cfbd77ca943d5cbfa33df76e5c3dfb099d3d8aeafbbc0abcee3c364565bd329576bda476523c65659abc209a2cbcdf095dbc38976dbc804638bd50cf13bc6e0f0a3c369eda3c1cb6dbbc6c6a883c984098bb9e9919bcc07622bd530d573cfceb5d3d77f4acbdfae759bdbab07d3de20e903d619a223dcc1ef8bce7d7d8bdee689ebda4f63d3d1133a93dad597cbbbf889b3d36eb713d3048bdbde0785ebd83e6803ca853a1bd8a644b3d126a383d95ed2a3ef1a63c3dafc3bc3dc190883cc30b0e3e8bac61bd1a9d5b3d4d98183d626693bda0f28f3d2683af3cd0fe0dbbce576ebb81161c3d7abfb6bdc41647bd0d53e83d96336b3d8899c0bd95b05a097279983c35ad0bbd8feee6bcc2901d3d52d5203d004227bdd8fa6cbd487e013e8a42033e16bcb63d20ead63d58f05b3b0fd4233edc4b80bd1f21ddbc8df52abd34ef1d3ef2ea343d9cd8903b30df803c94f4103dee1e88bdcff2c5bc2f4208bebcccd93d3ec8763dcb95513daf0458bd376aaabd9cff30bd576497bcd39a98bc1ee90f3dc979993d8c6514bdb8e6093e11a1e23cd4519f3b42b3713d5ebd483d81b2993de837ff3c252285bd486aba3c015a59bd5d33db3d8c425ebd0dc718bc26597fbdcb87a8ba6fff90bdedfda83c1a15393cd613cdbd912ecbbcc152773c5882af3cc2ceadbd7e71e63c986193ba31ba043c232f803b40059cbd30e239bd1154043c9831efbc6dda753c9cc78fbd34af82bd0fafefbc8c3defbb1bc0b8bc5af3b0bd4ebbb6bd3aeec4bd5f03283de4d065bd02166a3b81d43ebd042eca3cf22691bd73a71abc1d7858bd549ebc3c2ecc12bd084e9c3daebb233e9af2943b34f2b93ca778133d66ee12bd56b48f3dea6a7d3da938c63d5f4f69bc628c31b2bea476bb56b1e5bc5000d63caeb58bbc64f4533df7e1c8bc3c0c72bc9e0fb5bc8e1caa3df715253d7c89023e617e553da25396bc88d4d2bb86c08f3c950c483d9a66f7bc0dafbabc2be71fbd7e7493bda86e3c3c541f033dc0a7243eae0fcabca98bd4bd806e033d037548bd615d293de09cb53c445fa53df4a6fe3bc3adad3d50f622bd915f06bd34c712be0e72493d047641bd13cf263d1468c0bd027e883d3246313d2bde0fbe6788edbceabb1c3b3a459cbd509f2bbb0c6014bbcee6413de9322cbd928624bd08268ebcd6619b3c58bdca3b3a70cfbd19b73e3d23d4a43df027273dacef21bdc643ebbcbe127bbbbfef30bd03f1933cca15da3b0fd56f3c401c9ebc7b7ee4bcebcf07bc31402b3d127d5abb006fd4bb50a498bda8f89d3c88dc1a3cd2da0d3d4c1bc9bbd01a19bd6e5580bd57c8163d7a68b33dd225293d3ec7ea3d148924beac36dcbc0870c93c26d2103d16f862bcd0a9c4bd8c81b53ce61e623d0f4627bdb202323dd4299fba568f693d2432fc3bf2b0a3bb4b2afcbcf4db7dbd6248d43b2fbe843b10461e3d7765ba3de3aff4bce80f2b3dfe1fd93d72b3003daa7d903ce0ef75bd761def3d940a2c3dc57ee93cc8de21bc6f398a3d080b423d13ba353da89a37bd2308c33c70fc43bd7e1a42bdadd01d3d4dd3113e445b20bd371e8fbd4facaf3c2ecf953dc0f8dcbd4f6181bd2a6e1ebd4ce73bbc68359a3c959325bc8070dd39b0b05dbd8c465b3df002e1babde5b9bc4aeb663dc6eeacbc5b5bf53cd10b31bd88e58dbcf39e0d3de84b553c024bd43dfe8aa6bdfce3c9bcb2befc3c667081bdfd9024bd57772bbdc6dbe03c0073a83df48c573e1abb0f3c067c9fbc4efc093e6b97483d199db6bdcb53a33d5cee10bdde1ea5bcccd6eabb90cdfdbc109fe13cec02943df91f303d10153abc14cd58bdf102533d020d3fbca3c478bd2e3f96bc4089033db03e85bd18de8dbcaedb05bd28de68bc2621923d97b3aabd3eb2d1bcd666a23dced52f3d68e9513c8183923d9778a7bd9a35493cca3e753dc208243d0400cfbd5b19a1bdec02febcbecc2d3c834b9289af0e31bd1c2595bda2c9d2bc10576d3c1c0e28bdfe42e8bd3bb6943d83acd3bdf0cd23ba83db19bd03d4bebc04bdffbd0cb9a7bd13f3c7bd1482f3bdfe94d03ce489c03d37b58cbd375a243d28ad423d736416bd28fd72be50e294bd14bf91bc1935a3bb5ac6eabc97bec3bc8e76d7bc5566113d5e92133dd4272e3d24ec953bb0b1a3bd7757e93ca86130bca882a5ba8ff7043d645921bdbda6443d397bbdbd04fe8c3cdc4d193d724795bc164709bb043da73d44610b3d5493afbce306e3bc93340f3df4cca7bc7adf7fbdd087443db63f0f3d920d5cbdd8d3863c6ad3eb3c7e2e9b3c64f30bbd3c578bbd38c8973b3839253d0882c5bc194fb13c59ff9cbdddbb09bda76448bda9d3d53c2b24173cee96c93c93cca8bdac32213d83bcb93cf34480bd8854d7bd8d1cc93cdb452c3dcc98233eac4c9ebb3800ad3ddc4fca3c814b583da8ad6c3d2e8d46bde7e83d3d7db656bcdf4f973c6547ad3c5aee423d5f580b3df82baabc23b3b2bd7da8b3bc6c60ca3d4112903db4f737bd9ca01e090da0d13d50dbab390407573b2385313cf1f9243d4618a8bc2d780a3d5c30ed3db40b153d8643633d5a32273dfe46103bff430c3e17b8debde3c2203d2d07fb3c838cd93d7e7ac73c0ee4d73dd543183d08c0e9ba734213bc9e2b98bd64da9cbd0ca3d13c5e641dbc5eaabd3d1d9d03bce02243bd79d6c8bc0654993b5e147cbde135843daa01a23d62b7033cddcc483d1c5d72bc4aa3c93cc26b933d66ae5b3d4e7626bdb490bdbc9e602fbd5a2dabbc91adccbd54fcc33cf084e53dd638c53bbcfe80bc861bd43df0621dbcdcaa443d32e43e3d8b205ebd900b963c7b2a96bdd32b483d8a37b6bd4cddf43c2be7a83d064b80bd74a95dbcdc0fa0bcf1744dbd901c9d3aaa0b42bd1081abbc385c483b3c4da13cc72788bc9a0e28bb89c585bccf2480bdad9dafbcef16dbbc160ebcbd849b203cf20ac13c452ec5bcfe1d33bc9f4d9bbdf0c6a33da4abf4bcd842bf3c209352bc50dd11bd1c07023e8731eebc16a0733d5f8437bdc0b6f83cb0dd283d0a6f1f3d4990ebbbc062febc84f66fb28023583d66e804bdd817f33c218c803c3a7cca3d05c941bc13cc83bda300bebd7c36a93c1ed8babc0060cf3d783754bb6fc34c3d102976bdf82a0c3d6daef23ca65464bc9c294abd031b1a3d169e2abe343295bcd41f5dbce2de033edd0698bd6cc3123df6f0fc3ce4ff0ebde4763a3d79eb30bd97ce863d6e7e013d8acdc83dfe388cbde4486fbd3dc341bd4cc768bc79b3cebda24c31bd5a7a95bdf427d03bc6ef7dbcee6368bd740333bc18d4d6bc7fe5a7bdc2f1ea3cba9e3ebd288a47bdfe299fbc9570963cb76f1abdc77e2dbdface283d1a3c6cbdd5c55b3dede9d83bcef8143d7bda6bbd62f88a3d60d7233d6cb7fd3b98dd24bc7d6c6d3cfc4a38bdb49fbabc6c76713c10ac97bc308a7b3d669e97bb23ebe1bc12ea24bd51026cbc509f5e3c006866bceeb51bbd731efdbc4477b1bd39c4e33cd2ab843d562b853bfe556a3c6bea09be3076bbbc617871bd4d0ee73d289711bdb2a5d1bc965e9ebcd3ed273c04738cbc35c219bc442e433d24926e3d025e7fbd39a24dbcf655bcbcf890423d8b21e33c9334a53d586a523da842c33d484999394b76db3b4e78c1bc0025043e652586bdf53ea4bbe6b8033edf97d5bc4791cf3b342916bd037183bd520fe83c52d72f3ef4871fbc44b42c3dc32c91bd1ed392bcbacc3d3dcb52083e8de6c8bb9cbfdabc6c00033b1a0c8b3d156abdbd8f6123bc06b2b5bdc1c0c63d6e29f43c626c25bd73dfd4bda800793c8e098bbdd3fff4bd30ec10bd7052ffb9da032cbd68dcf33c3c6f39bdc7bc3fbdf8eaf8ba3146e8bc0cc87e3d1e069cbc5e7a013c38bd0abd70df20bdad578f3c79da943ce414193d7b0e563d197dc43dd0f1733d580c1b3cd4d56b3d206ce2bc249895bd46877b3da8251e3ccea244bde623193c39c2c73dd061363b85372c3d603b19bd436ecdbc9807cdbc5206e83c340b02bd27da51bdb41c6dbbd0ee973db04281bde64e88bc6a805bbc4c80dfbc1683083e4a6b79bd174d183d2c1b0d3e24de25bdd9801d3d5bf8e33deedab53c0600ab3d9dfc843d7353a63c6fb61abe88c4b8bd00174f3a9af6953d3fae97898ca471bd7e002ebd7c4f17bdbac7f63c205d903ce79382bdfaf7b5bd4192a93c389d06bc11881f3de717b9bd46ac58bcbe5093bd6bb216bda18f29bd9cb4bf3dc3aad23d7640e23dfc1755bc6041f639c293123d641dc7bd885517bd35cfa5bce29704bc3e885dbd31e61abc5c1535bd0ebcae3d7e88de3c6898e63dfeefa3bd0869b1bd8191ac3d4563583dfe959c3d708f833d27ecf1bcf8f2123c0cf187bd2c7682bd5452d53cb89bf6bb209fd9bb6508093cfae4a5bbd0b8933aae24febca299a23d63531b3ef4442cbd11b4dcbc9260113dccede3bce2da6bbce823fa3c0273423c0a5db7bc20fe86bd7804473da8253e3d260ca0bcd7653bbcea1b3fbde471f1bcf3865c3d66393f3dd17371bd6887cb3d644a883c36f6b1bd283222bd0c07dd3c957fa8bc8c273c3c84c2873a0eb3c93d4452acbb1055883d927c653dbaece23d7a8f6fbc68d0143dc373393cf0e66cbcb04e36bb5189c03c96606a3d3e1be9bc7bf7c5bca28bb5bda8460bbdf636c23d955fdc3d7e3361bd45eb7f09c84d593df49096bde423babdc0ceaaba242c2d3c747827bcbea9eabc6967083e67a4df3d72b0e53dd407a33d0de7113d9313623d513388bddd0babbb363360bd6b32db3df41b9e3c1ac6b63cc8278d3d08fc813c0038fabc3b9831bd3876f6bdd4f3fa3d91bf833d6c3a183d907617bd0095b9bd59a6d1bcea9d4abc6f2099bd1fbbb2bd4474cd3d264262bd5cfe4b3d1fb66ebb18e941bc2f35943db0a6823df235983c2059933acea97cbd730ac5bbe70fc6bd892ff33de6a9ba3cd1b4c2bd3a24c2bd4df514bd2c7938bb0fff05bd7c436c3da1bf7ebdc6775fbb088dc83a643e853cd1666abd1f080c3da4cc45bc0fb5933d3cc1c5bc725ca9bd28fd723cec3b54bd86acdebc3f20083d27d59dbbd3ea0abd1e8a8abc0694143d809e86bdd29c68bde6f514bd7ea2bdbd92fe0a3dc890cd3bf2a2acbc30afaabda80e36bc1bcfcebd5482dabc4e1a10bd16a5bebc52a52abdeb25ab3cfa05e23d011191bcf433953c36c8913d6d0d4ebc99a8543d8209fe3c86bda83dc3c412bde60165b287f6713c73ca54bdd4e3993c0068a0babb621e3d224285bdb8b148bcdcc700bd3052913dce73e93d7cceff3d4721cc3b224a0ebb3ceb3cbdbcb027bb54cffdbbae4fcbbcd3673b3b8c1ba5bbfcad8bbd4cd6aa3c76858abbd9fb8e3d8c2832bdda376dbd2601b13b099936bd260100bcd8017b3df889d73d9cd2663d48f5963dff1a98bcb4b9bdbc450f16be780fac3b5bd5aabde27480bc886389bd501df63df128823d2ce3d6bd0eed4cbd1c254cbd96ea95bc3481be3b99c642bc0fc4213d6237f8bc7ffc94bd0df4c63c5883b23baf76d2bb19b501becca9153d90e2663d2a288d3db0912dbd91ba8d3dfa3e1bbc60d49fbcd810883c3c0af5bc0511813b215ef43dc8d5843a1491043dadab26bd051f863d76f70a3de4f6263d81e6f63bff523c3d63db593d683701bb22e8323d0304df3c1e0cb93c7486b13df7b7a63c4fbd1c3d985edb3de07cc93c875774bd466e203da45721bacce9d73b9f9e0bbd0db9f9bd115d8f3d236aa2bdbb0c863d3ba893bc35ba22bcc26f9ebcb0fc333b2f9885bcea0da33bd838823b3e6eddbbc4cf99bd7f2da2bd6660af3d86eb323d289c07bdb108f1bc8f611b3df8b942bd9749883c2ea81d3d41e3db3cf247c73cb265003e724ccebdc0a1173e1ee30b3d80e9993d558a41bc804d70bd49f5b7bd7b0da1bd6c77b43b337f3f3dea9d19bdd6f5193e713398bdfac461bc3936933b33e828bd42ffc4bd98d27abdc8e4ba3d8218803dc6411abde7844a3c349c24bcdc0414bd89de9cbde5ca0f3dbf78273d56f0353c62217a3d1090083b2f7f02bed0888fbde69ca8bbe171843d22bf8b3c21f0513d1646cbbc9adfd23cd7b9c33d331f9d3deb231b3d91bf02bed28fe93bbff626bd8c8ea2bb2b3cc7bd9a5df53c427ce6bb379cd0bd66415cbd1fc1c83d719d4c3d01622f3dcdd5953ca04e8abadebf8e3d4beef03b440c38bcaec5353d8002183d86586d3d7527763c12ffb4bcf2a72d3d6eaf883d028087bddd03ecbcaaef633a16464dbdac66113d5a1d25bd0cdd93bddd4f33bd4237a93b41206f3d506b6cbbfddb64bc44dca3bb5474018a0a94b4bcbb528fbcf417f93b3601bcbdcdd0ec3daca9703d70b68f382cecae3ca6dce4bcd2dce63c088eb53d8eab8abc15857f3d285c69bd3539c23d7af4e9bc40ba0b3c9e3e75bd0e5a04bc88a5efbca56a55bdc0f0ec3a6af2fbbb680f313d14d5b23bacdb253ced0b693c1d3acfbb7163943d530c3a3d3f5391bd5752143db6ba8f3c6f4e6d3c7d4c5d3d27a496bd7c1356bdde546d3cd2f00abcd87e4ebd5e52803c3881bdbdaef296bd500a0abd56260a3d7ee65a3d0c41cf3d1171133bd4d28fbd558766bc8c06903b7252a03cfeb800bef86d09bdc9464bbda076a3bb532f20bd72c4d33c37058b3c6cb94f3c40a8443c0728473e6bce65bce5ace2bc5555dfbb6a84f6bd2cf985bba159fb3c65d6b7bcc619073deefe093e027b31bc3cf4d53ce098e23d820656bd9e3531bc60afd2bd7ea98f3d1403e4bd74672c3d842a08bdaa4184bc9ac59cbd64603a3dd839f73c6cddcbbddcda823ce466efbccc9c27bdb1060bbdf77bc4bdf4e41ebc6012a8bb067d08bda8033fbd5469350947d080bb4cbca1bda615873d5261b8bd992988bdacc9a53dae73593ca2bee9bdf820c8bdeb7cfdbb0ac163be1924503d0682353dc638d93db2b2093c8fe45bbdb03214bca0cdd63c6065e8bd391bd53df71735bdf04bff3cdb7df23caebd1b3e54225bbd3f904b3ce0f9703b6e63603d6e0cf3bdd0384a3daba8c9bdac2b2fbc44880bbd151390bdbbf0cebcee9732bd452441bc629d64bd8dd055bd0bbc26bd23e5433d3cbd49bde098b33dec4c5a3deab4693d386750bbe0c526bd7098773d40921dbd4adf923cc98864bcda06e2bc0c578abdb092483d865d213d741bbd3bb264a83c06bf713d992847bd6ab5b8bc172a91bc3eeb45bc931fbcbd92620d3e0d88b13c1be149bd125deabc329dc13c58a1d0bcbd3b77ba406b78bd6dcbd13d60d56b3c9c53a83cfa9d55bdda5da03d4073423e3c32fc3bc8f12e3d50ff04bec0521e3d2175043deccaa83c2aa45cbd5eb3a03d8ef8e2bc115987bd991b3bbdaa4f0bbda22f6f3ca2c1d43ce88dd53d00aaa1bd9ecc063d40653cbd3a165cb2ad0522bbe2b6853d2116fb3ce73532bdfb8ec4bcdc00c6bceda7073d6a1f6b3cc0708c3ab27e37bcb03e30bb116747bd482cc63c30dd153d4e4cbabcd6f72f3c28f8613dba5339bd797a8fbce676a73dd48394bd7aa20dbdb7aef1bc7065763d24e5ec3c294b1fbd77ab1c3d449f52bd7d5cff3ca08626bd47301b3d8454a23bce54373d6c26abbcd03d9d3de7c252bd627889bde9ac333c3cf4103d1a9aaebd5ae254bdd457a63dec2699bca81a0fbcff765fbdd029a93d0b69fabbd51cf6bb4f0d3fbcea0f53bc1e379dbd2a35a2bdfa80063c8ab2f63cb199913d6117503d9eba9dbdafef3cbdd9b96abd1aad383ded459bbbaeb62f3db46779bd3bff9bbb15f4a23d1807ed3acc43eb3c72d4c6bc2ecadfbb1c4ca73deec2e43cb40ac8bcbc2f843d7f7c3a3c72282e3d2c36923c747d5e3c27c36b3dab63843dcb2f4dbdcfa4c9bc7afd9b3d3896153dc84b72bd704ed6bc65a74a3b6a1f853c57b6a3bcac4bcfbd5331f93c55c19dbd7f457a3d8e4015bd324b253d50488fb8207be2bb6d04033da16202bceeb9493dca764a3c1ff509bd8585bfbcb646053d5213e63c61029ebd17bb11bdfc4a883cfda32cbd78e7023df847cfbbd14a853c2257623bcc29a13d7feb31be7066f63d9c570f3d434d0b3ec03bf4bc0e3b7abdf42b94bdbc8d42bd0e51173d9403243d06cb1cbc2472103ed57787bd7e47083c3e7a1c3c1ee14dbd132647bd3e5347bd91b0103d2cb5e63de0b1813b8277343c9bd894bc5ffa253d5ac35cbd081a32bb42b4a43d56d7c93cd46c873dee24f23ce93ba3bd8eb14ebd1c0e80bc2226a43d2448bb3b6f55973cb6fe1cbd66d4353c33e52c3d9c7084bc2615253dc037f2bd0809633bb3a82bbce08070bd9c7b94bdb04fa33a6cf5963cc295ccbd8e0845bdd5db2f3df61f853dfcdf853d80e58b3d7c97eabcbc84ec3c836b313d3ad0853b7c441b3dafd8d73c50b3a83c3533d73cd356a2bc9e18803d7e8fa13c973b8ebdc0c8ce394d560e3dc23a81bd9c4bed3c0a51593d3aba24bddbb31fbdc2f5243d1ec16b3d31f61f3df658bfbc9ff3e73c4420028ad106cabcf99c14bd8c32c73cc80cabbdaa03c23da4167b3de0d14dbdb422823d0023ebb7a97e99bc65106d3da6cfe0bbb900c43d4ccb80bd6cb1c93d82c3003cc405afbd1078a2bd21e9f7bc06509abddb3e4fbd40ba2a3d0ae2c0bb161fcd3ce6f75c3df83b233d740a033cbf752abcd33fe03dfbbe153dbad2fcbd93bea13d1cd6adbb7044603bd40dfe3ca05b84bdcd9f5dbd0c49253dea3e06bdbeca6bbc05ab333cf33986bd9c78c9bdb13896bc3f10113c542aaa3bfb4dcd3d5b2f26bd9c0fb1bd743ff2bbf0963fba13c603bd6ac0ebbdf32e84bda94681bd0a6e1b3d48db693ab66f733db24aeb3c50b4013b193b41bc7b6c283ecb68b1bcc03d27bc4b7295bc0fe190bdd6bbdcbb6471a13c06b62a3d68baab3d101ee43de0b3113d97e4743cf4de773dce181dbd768956bcd87fe2bd1d14533d4e341abe1565c2bb6ac301bc2d6e09bda0ff893a8e690cbc1011a13da17a95bd3a1781bc2681fdbc0b2d77bcde4946bcebdab8bdc23a92bb5871413bc0d661bda0e19cbc448c160943ead1bc327193bd7490763da34cd1bd50b85ebc6a17a43dfc10213ca0c1fbbd5ec40abede5d983c1be848be6c519b3c13bfb73d729fb33da0783b3d8668cabc9c693d3dbc3980bc6683f0bd344c8c3dee8b53bdd255393c26f2823df428dd3d92f052bd9926203c80f3f5bc1018023d752bc6bd9cbafe3c635f8bbd65fa83bce34c83bdebede0bd44dc04bd276e9abd65a1af3bd4cf47bd3b2edebd1f55eb3ce202fd3b8df8ecbdf6b37a3da475c43da0c9a13db82a5d3bba5c0bbd407add3cc873223b6f3a933b24a9bebcd1a366bdd79bc8bd6655733df27d403ddb46143df29d083c821d8d3da27b70bd3677493cd015243d8d664dbc703975bd2e87933d03bd173d8e58c8bd0417a7bdbde4843cd07328bc87019bbc40d586bc8a6f663d55f818bd23a0b03c3451bbbd94d4bf3dd04b3a3e25f655bdf114033de25015bed2e9273d1dbc1b3d6f11b63d47a63abcc82e593dff68c6bc2439c7bd0adc8abcf469eabcde6f703d95ff373d4deddc3d2e38a9bdedd7183d0a5b9cbda71655b223896d3d8d169e3d9866713ddc729bbdbe3d3bbd4fbc5fbdc2f6783db43f523d5e4b4ebd5c21583d5a45073ce1a2bf3c152493bb26b7603db0660cbd5f68ffbc9470913db6e115bce2161cbd3cbdc53d32103abd7fe83abc9d58a5bd70716a3d4037643d8049b0bdb825cd3c58c06abd4e74513d384cf1bd5958113daa11dbbb6aa4b53d0f3401bdea24f03d9a0bdcbd511cb8bc96d47c3db8545bbce3d8e1bd79ee203cffb9c23c520746bd0ad59d3cb50830bd4c0bff3dcefd043d189930bde0cef838aa1b8bbd35c1b9bd85cf75bd2e534dbc8fa0403d5305103d19cf6dbcd89dabbd3bbcc0bc8e79b3bc1dc7b3bce270d1bca4501b3df36e5abb1ad8e33c8444c13dfc39893d386f83bc2a91513c51d5983d84ec353df6c1123d9f2c803c4453ac3de85c80bc4c93703d9c2a793cd64ad33c357697bc5404f4bc962a4bbc1b0ca53b7084913bd8ae90bcb69df8bc74af9f3aa43a07bb4e79b23c161b3f3ca0f2debbed5b8a3d39c6143d171e6e3dd03dd3bb2cc2e9bc19938c3c0c75fcbbc90e1dba458514bd2848433bb50a8dbdf986a7bd48689abdbdbd2a3d2a5a7dbd94c713bcb1f0a0bc7865f43b9d8f93bdf3bb273c617a173dc8e4453c34898f3cd5031f3e83ed82bd90748b3dd5a3aa3d448048bd38bed83df559ebbd893b26bdc1d1843d1cde8ebceace46bc2bec173db5a0073eaa885dbb44a7ab3c7062e1b97df28cbd764580bdd35e813c0074863d8e8a5f3dcd1c6f3dbe3de5bc80f770b83dd0cbbc2eac73bd0435863ddf991dbdf219903dfac607bd814bbb3c9e1a01bdb887963a8f78673dc9f0963ce68d893c706fb0bb9ea312bb602902ba3ea3033d26c0823dcf02a13c4aafe4bd02cf89bc5bad77bce2227fbd426580bded9242bc40fb7ebbbb979fbcf7c50e3dbf05853deceaa33d704cafbcb0010e3b78cebc3c034bb3bb3c38f73cd722ebbcac12ac3c04dbcc3c3a37b8bc7138b03c0674ea3ce02cf1bcd09c6e3d5a3baebca64f9d3cd777553c00f7b63dec05043df744123d0771bdbd4ebeb9bd405ec43c5498a93d58bf5f3c0ae18ebc85932abc22b5fb89e089d8bcb67d7cbd982fe1baa30ad63cee81c33de173433d0f1665bc891fd13d97e1aa3c5ebbb33c3923853daf7894bdae5940bcb67c69bd6e69923ded31ab3ce04426bbe66d99bd2f054abdd2e301be8ad6f7bba1c5383d28a2203c46a4ae3d7d64553db4838c3dc6067fbd4631eebcd50226bd5aff083d922420bda6a1ad3d0cf96b3c2cbc0dbc448d483cd00b433bbb6705bee4c8e63cca6050bd3b54febcb56d023cf33e5ebd8e878fbd96276a3c7a029f3d78e375bd1bcfbb3d1c7801bc48634d3c41c219bc8373f0bcfb32c0bdc750233c2129873c48a5a4bd118916bcbf94c3bc2e6322bc05ca12bc8766babd0b2d19bd8e8aa93d96d5a03cec91273cde6d66bb8437b8bd2406b6bd0ec691bc50d4febbc099523db65b503d70954d3dd9bbda3c7c47603d1ebfd8bcdcfb193ce6e1ccbd13e3ec3cc6760abe9a7f4bbdd255423c87e1903d1e2bcdbd3e64863d7c06253e3de036bd460b11bdca33f9bd1bc87a3d463c213d112eb7bd3f60b83cd24d8ebc43e6c4bd09b08fbca61a3d0986ee973c21a06dbd8752233d500893bd042b40bda494393dd49e35bcc4707e3c912f8dbd0a44d93d045019be9c9cf43b868a2f3d8838443d24749d3dc537cf3bf4f2993d24ea83bd790c1abe3c7e273c08e04cbd6acb2ebc6f7e9d3d6d43093dd52d86bdd6f983bd76ce05bc0d87343da69467bdf16310bd4a80c3bdcbe181bd07a71f3c5cff67bdf5da2cbd2c6733bd00396abd008a85bcc59f9fbd4196e93c732a5fbd35d47bbd64d7ae3d7f1fa13df8d63e3cfe2688bc54a7e9bcecfeb83c21a20a3d52de973d3ed2673d46461bbd76c561bd8a17493d002a2639abed343d0acd2c3d8436b13dcdcc58bd547f64bc0a5fb33db8b0e23ca00c3dbd0da9843cd98888bde80f0abee80f0abdde198e3d51b817bd70f95fbd891760bda64dbf3d9532ccbc142eb8bbd52551bd581e413decf5af3dea3889bdab41403da8b3bbbda2c7683d2c8bedbc7a53babbe2ef82bb0aa46f3c29bdb0bda4c765bcf9507bbdf5dd723caa0af0bc6c47733d27210c3e92ba49bd819f15bddc41c3bd29796eb25ec2213c7a31fc3ce25fb63ddcb140bd36e12dbd8305703c9307833d79c2b83d9e4535bd5798453b86b95a3d19b018bd60ab033dabe2303cbdae8abd5914243d90cd8b3d5e1090bdabcd87bca211743d4af6cabd146f16bbb25c93bc731bae3d07c0323d7161dfbc58fb723d7879213d7cb5453dd41222bda11cdcbb36ac143d38024e3d492b013d3ec596bc6df4073c18dfb1ba17219b3dc00623bb1a09febc76c15d3df4bc713de76d1cbde98665bc79f534bd0fd6173ccd8e6f3d329e9ebcb06774bc6bfc4c3d1eacd5bdb5fdd0bdf5afb6bd6e93e73d01339c3dadd701bd9c168dbde0d36dbdfef02dbdf911fc3c053255bdf5b4ef3df16555bd1216c13b0ec54d3d2ebe653de40f1c3d80a886bd78aa903d419fe03d02f0bb3d0036f83bc3d1cf3df299e93cdf09fe3c4e22963d5d82ef3c42b1b5bc633d6c3d6867a7bd4f06a83cec53513da1a010bc083d1bbdaf8ba5bc4d3729bd181c8f3c4eaa02bdbcec3dbdf829ae3c6c42a53b2c90003d9465843dda94eb3c4a6ab1bc6a84013de3910e3d3dafa6bcf885e83c0cba21bd3441c4bc63ff87bac8ab55bc0446403d626989bd1a5692bd2aa9f6bcb2ba5abcfdc7443dc1e1963c126a9c3dfa4c343c428e573dd4a7a9bdc913163ec33eec3dcdb8b63dc5ef44bc52998abd8644babd0ba446bc14e6c23c12a3a0bb402c013c8ed08d3df5d19abd9bf82ebd46e22f3c74328fbb5cc7e0bcca9970bdf0fa3e3d8e1c6c3d000214ba5b0a20bdea2f4c3d0c049d3ca8d050bd96ba963d670f5d3df232763c46a2c43dfb071dbca4ebc1bdeaee65bd270641bd04b40c3d2006623bbc11183c923b813bf6e90dbd6d7c8b3df802223dacfb6abbb737d9bd3a8ef03c5649cdbc8a1695bdfe99b9bd10a971bbaf9591bc3468d5bd67da8dbd63006a3d2f486d3d966d8e3dc152323d9c5e583b4d33cc3ceceb5a3da05f843c2cc0893c78309b3c3bb8893d0ab3863d0c2b97bc311eb93d323cdb3c2c77d6bdde78e3bcbf0baebdab5b86bde39d203d1c66123d724f37bd1f5913bd2d4d473d7660813d543d10bd2cc9d3bdecfa1abc81d3ed89e062fcbc4bda853c66ef243df6fe17be4a9f793d8783543d3ab4ccbc2704a63ca26a10bdddb2b83cb27f613d7466adbb793fe63d99e280bda66bbc3da6cd013dd8f645bdbf2d04bc8a706c3d889b3abc251985bc51873f3d0e1eaa3b952cac3c5fce983ce9c16abde0a106bdf937f8bc5359053e0cde5d3c1853f5bdfa41e63de0f00a3d81b9823cf56b503d603edcbc3df4c6bd48ce193d775342bc7a167dbd888cc33c974025be3cd227bdfafe7bbda46b3ebb30046fbb6620c33d6d12ccbd780122bee765e2bc4a8f86bb85bae13cd58731bee0f1ba3c67adb7bdf0dd35bac8d8b4bbea6cbd3de661013d6d5b75bbbfa0bdbd02dc323eb4146a3c304e24bc5ea163bd318502be7e19c9bcdacfdc3af353a9bb8821c03d65ab0f3edebc6a3daf16fb3c2e7d043e764f54bdc13f523d9ddc89bd073bfc3c9b029fbd4d636c3c3d941fbd0e2eebbcd28d243dbe5388bce2ff943cfa6a43bd28e3113de2e5a23c388488bc58b984bc3705d1bcb017443c1754a5bd003d07bda0221e3a558d53095cb74cbd414524bdb178043d6f6bcabde34852bdca98853d3fee863b7e026dbd85c6a7bd498912bd462129beb628be3c9265e5bb9ce5ae3d5cd6193dd29da2bd1dd2ccbc0887e53a42749cbd090c213da3264dbdf1d39f3d4d8f8c3d9270bf3d0672c0bd5e1380bc80ca91b9a25d8d3db861aabd57da963dd6155bbd12f1ecbcbc91dcbd640c5dbd122d0ebdb02ffcbd0e1fd23a062996bb8e260cbdd194d03c9f6a07bd32ae0abddf16a23d5eeb713d5619403dc6986bbcab8401bd7464b2bc7230413dcdc92cbc328368bcbbc925bda26c46bcaa05463de2fd1d3dbbdbf43c6c29093d2e9ce13c908602bd04d77bbc22f8363da8c978bb929494bd04e3023d1f07703dab6544bde0799abca8b096bc3408093c0f1ad63a1a14543b923eab3d5a4d0dbdaff1f03cfb9ceebc1eca133e59351f3ea92de83ca4b99b3c819b02bea8bcd73a9ffc903c80e3dc3988152ab9424fb63cc944b6bdf95780bd63149bbd680678bd86e00dbb0e4baa3c9f58b53d862e63bd45ca9f3d23ec66bd7c443db21012863c4c50203d779a323d666026bc30662dbd5898ac39f9b3bb3c38c8723cfccc80bc9a50723d000b173956c59dbd547c36bd2e62c03d9df053bd5d7cf63c95e9ba3d5e2a91bd44e3edbcb94e143de06802bb56268b3cd62dcbbd2cb1a03d6466de3c61a5a4bd1ad7c63d402c59bda67cf23c165adfbd904812bc36f5bfbc90545a3de55896bc2565cb3d0bce60bdf0e451bd813f0b3d921c893d484009bb0be8083c955dda3db22b95bcdc7940bde4918bbc126b883dce8ee3bcadc329bd112b443c3aa5fdbce81511bdff501abd4462da3cc53f2a3da8e0703d28370b3d892ae0bc10daa73a9f332a3daa92993b76e097bc0701ee3c31fdacbbc48d7a3ce45ca83d7c16e73c594d7e3b710f1bbd5abe403d1016b63a20f1ed3bbe80fc3c35918f3daa698e3db6efd93c0c9a6d3d9b6ec23d90cccfbc7d992e3c2a2342bd9b5111bda744e6bca87ce8bad725c73ce235fd3b8206b6bb42d8a43dea1db3bd9e54acbda4f8a63d43818cbc50415a3de59a15bd04671bbd80c8953cea3f2fbc22731ebd5c2624bc7887783d5014afbc90f357bd3eb4483d758a033d6d7c403ccd75a0bdf93a4cbdc98cf53c12c9cfbc436098bcedd510bc28ad113dac5a3abd674bb03daea69abda2ddd33d351d8f3d6166093d7fa2163d8c108cbdf8459ebd01eac9bd4a8cdc3d80cf4cb8bf01a5bdc6cc1c3e33d7893d0c77953b05204ebbc2f8d6bc4375a8bd9d5cbbbc55bc033e67826cbc6041153debca08bc7f5cb13c030eafbdbd4a673d14c9483d22b2803ca09c963de050b73b4d3d193dd17b433d5b877fbd8ac9153d8f9184bd3a30903d837192bde8a60f3b906d17bc8a7a33bc5228c5bd651bc2bbc4c10bbd46eaa3bdf4be4b3b209eecbc603f12bd3c88313dcb0325bb4b6519bd960e813b1aea8e3d0e75353d9493f93ce689603d6a108cbc95b48fbd447e5a3d2f492b3da18991bc69a7473daffb37bd4c383dbb67e0d9bc925404bd84d59b3daf96f7bc2bf1adbddd1c99bc033b21bdf28a813dd6182dbbd054b03ace5c8cbc480510bbb94eb63da8d93a3de8f537bc22b81d3d0598be897f17f6bd9ebd943cf1e0013d3bd98abc3c63963d70c1253d6ea32bbc11dbd53df6a0203d3754943ce17101bdbebfad3c9aa2963de29d0ebd488c9f3dfce3343d1dcad43c5b65b8bca9994ebd7e03f4bdacfec1bd7c0c953d28e30c3d500a683bd2f2093d6c9a75bd8e1a7cbcd325f5bd186847ba638e8f3c38323cbea4717b3d52c6433dbaeadf3c1d75d1bc3594123d3c670bbe91bfc63bac50c4bd9d0c82bda47dfd3c8294acbc8ea922bd09c07b3d9a602cbd9fc7523d00518f3d21e75dbd78de8bbd680bc43cb86505bc0634d73c42b8b8bd83ce62bd82a096bd2ea9e63b7d5a283d62aee9bb2e7d4a3d0e6e533b10d94abdc0043b3dbe8fa93d949364bcd9b8c93cb608cabd3d1a373cdc78e2bb9cf60c3d94bac13c8b3472bd757a30bcd2898fba96c55c3c501f4bbc2f1ca93bea7b98bd785ffcbcd0ca85bd3f9e4bbdf89245bdcb82a7bd19c3bcbcc7c51dbc6213ea3d80fa1dbdde918abb5be018bdbd9591bc7c1ff3bbba0847bcb0a264bcd208bfbcb28c8dbd9f4e5bbdf014f808627cf33bc7123d3b906261bc1c3ea5bc3d2b223d0605dc3d367a3c3cc00f9bbd8d2ee7bdfbef7d3c58f8c2bdbe9a52bd8b60b33d01252c3d474e1a3dfbc8a9bba5ff7e3da3d83ebd65c42fbdf7c29f3db5d9bf3c04c10b3dacd9183d76916c3dd2e8d7bcfd4963bc893943bdd493293c0630a2bdff35c23de88d5abda00040bd92e626bdcff5843c3075cd38a31db9bd68a3813d70ec293d6de9b1bda824253b6cd4413ca0cf92bd940cabbb0008ef3db5c04c3daa0681bd1f6b30bd94b93bbd905c943d4fc296bc7becd53c61b010bd38ebc73b0a97803d79238d3dc4543f3ddb8997bbb482b33d7b0b953d3c31b83aa9cbdebc61f451bc257982bc4e82c13c0857edbc2b05ccbdc4bf70bd6666863d2203a5bd9e55eebca867513d7099673cf5fc4abc64ad493d72ac4bbd042e8d3c9548793ee17aabbdf2b5b33d2f68f4bcd88048bd2c57c8bb8e36343cfd73413c10642f3d23bf6a3d1650febcc08593ba8aeb71bd60e0a8bbdbb1b43d66c85f3da27206bd7741bd3cc00113bd56765ab2bbcd4fbc11d88f3c65e8ff3c2fa9413da4a175bdc1485dbdee33bb3de060a63dc356a4bd50ca953d29c88f3df43587bb14a0423c8b9eb53cebfe85bde016043dd32296bd3f64593dc5b181bd6c3ca73d498020bd7eb7c0bbffcfadbdb817e43c0e28dd3de21a7fbd37f7993d8e0bf6bc21a8843de60012be54bd40bc94a9983b9a6d893d4ddb33bd08719c3d6c0aa7bde8d83cbcae4e9e3d8707ba3c417885bc9e1359bdf446533dadd4b7bb0c373cbd883d1b3abba3373d0a60a1bcbf2d26bde38d22bd067e34bd788be1ba989c1dbda292b63b4200ab3d7bab263d6b43b83c80f80bbec1251e3d8c7177bd502aa0bc069c9abbf151e53de96f84bd413546bc3a8e003e15de373d68bfd83c01135ebd927ca03c43ea5e3dbba7fe3dbd2a4c3ce085703d150eda3cd15c203da177b73dfedc543d5a1a023deb57133dee6d5ebc2670893d1e3a673d92c4013d96db4fbde380773d38696aba59b2433d46da84bcc2c3aebdb386aa3dc36fa9bdf6bafc3ca9932a3c5eb9853c5d9523bde2f36b3dc243a1bcd0c8463a6ed856bc4d7cb93cc14c4abd16827cbd778aa03df7b38a3cc942f6bcb7c610bd6e370f3d627e68bd7830aaba5e01103cce6a913d7c9d933ca7c3df3d8157ddbdfb50f73d7c54203db337883dded386bcc97a92bdf8fbccbb131c52bdfa73a33b4015463d38364abc07bc1b3efee779bd7c9eb5bbf65d3e3d43bec3bc4eeaa6bd794bf3bc6a7e7b3d8c62f53cb264233d8d2f0b3d78bfab3c89ab0bbdfc4f51bd0a890b3d438b113dc247433de603523d529aed3b50f71fbe736a6ebda53cacbc266f353d4a4b883c95f41a3da877cfbcb27aeebc4c99193cdef6253d6d03553d8299ffbdb32f57bde95f47bcf20a43bcd8bdd2bd64b27a3db7a938bdaa9a7bbd74238ebdfaaf583d9f174b3d20fe953de2f6453d94a3c33bac712f3d1307023c01470cbd710fc93ca458a03bbe679c3bf287e33c529715bd41e5f13c73d3b63d6d97b2bdc0eae93914569cbcb218bebc50541a3d7cfad3bb08269abdd3f336bc8424f0bb22a6c43d627288bc5196aebd5f183c3c5b69038a181178bd9f0d42bcbe8d903deaf48abd6acd833db69f7d3deb88e1bbfd59353d4c5d07bde2d2493d81b5d63dbc815bbd8321ae3d18ae5abd09f46c3da177c4bcbd5b50bd70fcdebb568c33bdeee341bda0e3473a21d3993dfcb160bce742403d972a2d3d9231d03c90a44e3c8b88b6bc5940b33dbd5d4e3d2e7709be4688863d2249883d882b5b3b7ad7483c6bf58cbcf65c6bbdb31e163d705d42bdb1f53ebd73d033bc686ed0bd93cbdfbd058561bdfb9cbd3d2130a23d5893a93daed6a5bca940f2bd2a01253db4a124bc10cb9a3c78523bbd0e64413c94696dbd14714abddc80a8bb5847033dd68582bc720f813ca409643cdc6c093efb3f46bc8ffb75bdf20f62bdd78ef4bd8879a5bcf2bf043d0056653afea3913d0036fe3d59804d3d15bd31bb10222b3ef34160bd63712bbd923a03becca06f3db4f300be2c6f4fbd26a77ebc3bb7ccbcbc4492bd5c561f3d49fcd33cb1d9b7bd898eb33c59a1f4bc286123bd1a76edbb3ca70ebda38f5f3dc0f82a3a06b69ebcb83096bd0ea72b095c5ca73c7f7343bdf134433dc5d7c7bd361a95bd214f823d2e93d3bc66af10be138da0bdb05b553bda515bbef273483d7816acbc1e1cc73d44e5863ca48755bd9b53e43c9848c4bc78cbbbbd23d5863de4854ebd12b7ee3c3ce0443d38e5333e67f18dbdbbb0cdbb04aaf43c2893593d837903be0479143d99ebe3bd460927bd97b9eebdea10cfbddd511fbd241494bd3e615fbb3fd1b3bd861433bd105a07ba26564f3d345b2ebd2afd673d99bc2d3d8f90013d69a820bc0cc012bc8339053de7ed50bc675ce23a887f8c3a17e087bd7ed33ebd526c8f3d3d52163c8cd6c13c78e83e3a1a3a893d1c3618bdb746d3bcab901bbb3105cc3cc62895bd8695c93dceba19bd9e1fadbdd77a5dbda6b3093d6fb8893cf68770bce6f3a8bc38ecb33d105c9bbb32aedf3c72d03fbd1880c23dae2a1d3e7f238bbd7b4d053dc68df0bdd3b96f3c1de1d43b2241353c42800fbc1543a13ca09455bd726636bd9d116cbd9a151ebdda62933a702e6fbb2c718b3dfdf093bdc3ab7b3da2284dbdfe7076b216e3b3bcf0ae913df7dc323dcf5a4fbd5a8328bdd94e373d4eae403dd5d1ca3ce001d4bb05b3d3bbe041afba35656ebd0272dbbc580a8d3dc050f3bad676f93a0c55963d458b2ebdd90d71bd6d19903db09765bddaa004bd5e2818bd712fbb3d1268fd3c52dc7bbd908c6a3d420f343c40243a3d270b82bdea74733c24f7aabc4a272d3de06a27ba36e0e13dd38735bd1c1a73bcf9b7253d79b5c93d905496bd46145cbd1e681c3d94c440bb32a88fbc8c15c9bc6921993de006df3cdacca43ccc6e8fbd598f29bd093c9abd8062c2bdd12b4bbca11a933dc60ed53df6c1ebbbba719bbd0c9807bd1a5744bd3c3a223d42256fb99176f63dff7b6ebdcdba473d063752bc675bd0bc1d79a23c35cb92bb470a2c3c892e9abdb58c5c3df0fea83d745c29bb489b3e3dabc9d03ce94397bd0cee733c68dbc93bd83bf1bce0fb383cb67ff4bc178d13bc504823bd47a61ebd570ae5bc8518c63d5ddd03bd51a0fe3c54158abc9ce20dbd03d737bdae15f53cb1ce87bd2e12a13adc7b2abd7f82bd3cb920fe3cdba90d3db217a5bd5dc9a43c11122e3d41faff3c735e57bb4e79263d2d895c3dd7908ebc1d4b5dbc0be4bb3cbca0b43da6efa0bd5b3104bd528d4b3d81fdd53c67ca8e3c37a217bdd8ff70bca3ef1abdd899f9bc9e4cafbcf23dbbbc47e059bd69483b3db412213ce53d1e3c7c22a63d734d5dbd4711023d67ad94bc0c6add3de252a1bdf679a0bd2220b8bc416faa3b810e46bac0268c3d5d00c13ceb46bdbc01772e3eedd015bc0e0cc2bcd84f6e3dfb99a13dbca2a23c349880bbf7aecabd3fe1dfbd9b38a7bde2b4d93c4b223f3d3abba3bc88f38b3d5355713c493fd7bd18d6d4bccd86253d58bb3cbcb780e5bbf5c9933c3df6863d140835bd842a8b39db8179bcc7b699bdcc7e3d3e40d65e3c5a84a43dc21eb03dcbcc823b5365bd3c5012203da18d21bdacc89d3c644587bc9a312fba57c5773d149a493c257fd1bbf10c5ebb06bc303d038314bd2552953df197a6bc5913a13c94138abd67625abb7137833dd1c338bd3cdc883d660f5abde0c1eb3c76f2c63c97769c89a9d0fe3c0729b7bdddd0153d5d9fe63dbc9c383cb6e2073df855d4bc44ef813c938140bddadc0f3dc4edc93b3ffa45bdadc46fbd652468bcc731cf3d1550e13dc58085bc4a6c1e3d4fa3ab3def387ebd5cb56c3d8f205d3d1f0750bab81c8fbb6e95bcbd81632c3d2b23adbd2327f9bdcd9d7c3dede406bc288377bd893ec43c4e0a273d62e4ecbb7a1e1b3dbad591bdc765d6bca0472a3be0d505bdb776eb3c49459ebda13a0dbd3be080bde057463b20a6ac3d8b8a2f3c28168fbd34ac3fb9d1718fbb0f4e473da3e8ebbc40513e3de49497bc5ef9a8bd35a1a93a47c61abd6e77803d9d7ee9bbdb8aee3c5b85333c9af73a3d6429973d16d70bbd3606823d1ffc90bd82f1fbbca78a80bd347f2d3b76d88abb86b76abd5812103c4d6f44bdf23fe8bc7cc0803ca685aabda0aaa9bad4a83dbd04787fbd117f14bdb6e4d9bcd66fcc3cb36985bd35d919bd6a2c68bd0aaacdbc28d5bc3c0acca8bd2666e1bd8d7e8cbd515315bd5f99f1bd9166ad3cd9d31a3edc4fd5bdae2f273d8152dd084eae6ebc1078973d30db8bbdf1a25c3d0cbeac3d68775cbde694a23c3c218a3dadada0bc2de7273d7fd9b43c03fd30bc62ff9a3d81bb11bdb9d60e3ebb288cbddfd3a53dfe56693c86e265bda23e3e3da1cb6ebbc2a28c3c76cdb9bc77b3773d71b1dfbce18d413d3faa693dbde4273b9d9797bd11458dbdc49f023d1fa500bd1a68ca3b4bea9cbd366f5c3d4b04033d0bef0cbd17e0ccbc05d552b940d75a3d2753f6bc4270a2bc6a13363d0c88393d0184ed3b587f123bafffb93c76cc6dbc8f1c053d4cbc213d7e7be4bca4bf963b8461f4bbfb72063d367ade3c1bc0e0bd3629dabc00b8193d3b3e1d3c954853bdc2c822bcf0331ebda6b393bda0619a3d8f7578bd686659bd911fa5bd4ee6793d375690bc1eab92bc1f95be3d82ce7b3c51ff92bd1d94dc3ca18b2e3d3362533c4bbe2b3d717c1abbcaafedbcd4c0173bd12a9abcb23018bd7077923dc8c259bdcf2874bca68e20bd7b92763d1ebda13d430788bddbe20f3d72df87bc87a913bbcfced23c591aa9bc2696ef3b41df95b2cd7e7bbcd53bb43de8296a3d1c256ebd94bd43bd1ab9fcbc1c8f9c3cc00de4bc7a96d93ca8c767bb330de83d820d9d3d88ee80bc752e923d1717903d0e85c43cfaaf103d8ca1a2bb7c958ebc495e80bd2240c4bdf4e00c3d18a8823d00525abb65a972bd7f0affbbe4b3843d2508fc3d67e4aa3cf4bd9a3da844c0bcd829fc3c75bf8abc2da5bebc69d40b3b5e3f42bd7ea78a3de09887bdaf2ed83c5ee23cbd9536fe3c0945553c039dd7bbbfa3733cba32cbbd2c218cbcb3ed92bc443360bd4c1e3cbcd4c1973dd1b3bbbc6d67383df044c63c80e302bcac80dd3c57390dbd332330bdf83b15bdf10fadbdb8e5943c1689013de4be4abdb3dacd3c3f46efbc299009bd9330603d4cefd93d24ea033e3713b43a2eb39d3acb2c243dcf76ccbdc4ab11bde7d3433cd26e47bc624eb6bd7379413d1047cb3cee336b3c5c92cebb6f47973c3476a6bd61a500bd147a2e3de529f9bd8ed1863db78c90bd1a4c233d69ceb63c7c73993ce30a1ebb092f853d4a3429bdee8f713d195445bda5529b3d7f95a6bc4c0134bd0b774dbd6cbb7c3cd2386b3c84dd63bdedf2b7bdffa5d63c0ea931bd4c87bbbc72e6943cef6b07bde9a9aebc141aadbca58168bc6bedbc3c19c7a53d6af5bb3b381a85ba85e6133decd8fc3b5444893c53f65bbda742843d73068ebd20f51fbc3925823d715ababca6221fbd4c02113d5732c8bdd4c0293d06d0073e72ae17bd7aefabbd0960003d6540943d9ded0abd97ebbbbd0c23b43d50b077bb57089fbc5969d9bc4032e13c28d28bbcf2ed7dbd803e59bcfde7ceba93fe603d005cb5bdf6fe893dea9dccbce95865bd7eaaaf3cf81b9b3d6539ef3d3cf2e93c23cb0abdff5634bd6bd600bcc64b65bd7e0659bc233fd0bcfb41e03d38a5913de3d54fbcd4c2a6bca94d963deae6d13c98a549bd7704013c617f2d3d8441b03d87ee483d5eb1b3ba9d6c1cbd3c8137bdcf484abdff5572bd39ba5a3d43ca70bce82482bd5930443d6af3e6bd3e0c52bc0a8c593ce18935bdc84fefbcc21c93bcaba6c5bb7f18a2bc9669ae3dfc708a3dd994193d8ad7883dcfea498a88f1a93d2f8f95bdff75a4bb85587c3ddc7a283d2896a03b12d6643b4de187bd471f2fbde4e3cdb9bfb066bb39618a3b517f84bd3114883db9e9693d1c7553bdaa9048bd8dd43ebc40b5c1bcce13a03d3b23fabd232a1e3dd7aed4bcf725473d5d97e23cb98d30bd9120933daa3087bb7f04263d6623803ab8a8dd3d764d7f3cd1b77d3c378a71bdbe24923d1c1522bd3e23193d93356f3d0f872e3d87db2b3c0e9b63b9603989bdc4ee1ebd681a3ebd9f6e9b3d5f9e813df55a833d172eccbc699dbdbd205d0dbdeee2a8bc7108e9ba6f466b3c928d5a3db199cd3cd6b7033d8b97773d5136053c9a00ad3c0c31343c98689fb8f6ad613d2883863d62ed1fbec44afb3c995342bd0fb216bd0461863d53277cbd983ba0bb969b8c3d4d7fbf3ce87538bd6d46d53bffe0bcbc45db093deb949d3dfd731fbd2b0a1cbd858a073d74e4b0bd12aacc3cd3eb89bbcdd99abc81330cbd737ab6bcaeb68bbc9d9ac3bca2e4393c7488bd3c99108ebc94a8b4bc1ee7893d8e0817bdec51e03cda2d9809b773d3bcd818bdbcdadeefbc417e463ba893d1bd3e5a103dfa6d88bdb427e83d211e06bd90d6273df9df8abbc54c923c6f74963dbd4106be83c47b3d04f2273dcf9ab73c25bade3dc34618bced0d063dee65363c121b4abd718fddbcb21dc9bbbe9368bdf7e9673a8644e0bc05c4bcbc99469bbd75d5d6bbd9cb09bdd23d4b3c4bc56abccd918d3d747203bd6905ba3d5e92e03cd205abbd475a64bcbf743ebdec5192bd24cd77bde388973dcca4aebd66d2043d7a844d3c1be581baaa638e3ba41dea3c243a81bd3042ab3d3649f53ccf8781bd07b39c3dfb702bbbfc066cbd4e3955bdf61b94bd9024e2bd16566e3be7008f3cbcecbdbd64fb6f3c4741fe3ba6d901bd984f4dbd12696cbdb2479bbd1b85f6bbd79d9a3de8d38ebd25a793bd942cd3bda18ed53c5b03b93df2f321bcdcf8843d36796a3d9c1426bb324fa03d5a955cbd6a761fbc1be825bd9bea20bcf04664bd2cc99bbb89b085bcafa28bbd8d217b3d849f403d7ddc513dc17c603d96456bbd5cf2f73ce91d6dbc4ace97b2aaef9d3b792c0ebda766653d07a280bdf881eabcebf01ebdb8ca813c19a788bc0fe62b3c415755bdc765e7bc1110913cb8ba72bda8719b3d8544713c294bc83cfad184bb2c8216bdf6e39dba35db103df7801bbc4a2ff03a27f15ebc4dfc7d3ddbc9c83d4fdf6c3c18824d3b3cea8a3c4bec453c0661033e6c2597bd187fcdbc11e28bbc552834bd18046dbddd5698bc067a653d5e917b3c3ae87cbd87111abdc0941d3cf544c4bc5ee37fbcca8160bd9b04473c06bd5cbd8c43713d5d23ddbb47944abdbf0b1d3dc39fe7bbc95dd23c20ef893dad00c13c868bb13c9a5e103da50ac9bc5007e2bcd80d913db758dbbc5ecfbbbcd18abfbac2f1c5bd0550793d59072bbd88ea013ef62c30bd39292c3d5919983d838a733d3c20873dfdbd443d65b4a83d39cc963d6eade2bca821cebd3db7323d16ef423d03a9fabc8bfac4bc9d154fbd55d9e3bcf00770bd2d6b9cbdcbd98c3dddfd38bc23d993bdb81dd4bc45bad63c2003253dc76189bccf2828bda3e4193d0d027abd183e173dd27662bd82b13f3d0678e6bba46904be85b949bd35438dbdc6d234bd5a9359bc93c2bfbc12edfebc657a31bdf8f840bca5e6963cc7d0ef3d2ccbee3c8a46fb3c5ecd92bc7401d03ce88a283da657853c07cb843d2529c8bc509bdd394e3a533dc658613d3f6da43c54b875bcd1eb593cef736b3c19cb9a3dd0a609bd1b90b8bdab14c43caae267bcf031a6bdef59493c1c6509bc6ba5a73c846a3a3d69a73d3c5efa24bd4152013e317d7dbb3436f83c0ce64d3d933686bdf08642bde235d83dc203723d9c6d97bc19fd09bec4fbd7bd5a3ab23dbf67703dc04a2c3a0e8a68bc3198a03d3d9b6c3db3fa37bd786ef2bc90d8b23d26b952bd0340863ce6bf083d4f171ebd8b3d983d0a0a053d4c09bd3d1071043e677bee3cc1f90e3e17ecd3bd895d2f3da881fa3c7f40c83deb529cbccd1a823d7acb493c9496473a481df0bbd24f4b3bf6d137bca3474b3d26b455bdd243073da9c5aa3cb7fe693cd0cfc0bc80a5f8bc0222a33aa34cfd3c56e73bbcb4509bbd032e86bd100a923dfedd1bbbe3fa7389f0ba603d87ed62bdf4fa73bd4b1705bccefd83bd708cceb95ecd63bdeaa371bbc869e2bd13e37fbc863f883c222896bcdf463ebd130504be65f3f93c7eb61c3dd7b7acbcba023c3d4fea84bdc060e53c9b47a1bddb54893d6a1720bdb9e9aa3ada6504bc0c9d4e3c08699ebcff6805bd6597a93cd782383c8443b23d4d2ad0bd7567acbdbf012c3d627b9dbcbc9492bc0a0568bc6b70a7bd1210e6bc2242383a6995dbbcd8281fbd63a8303d7fdc9dbd0c4736bdcd5b88bc1fc408be6d1c803c1c2d93bc56e2a23d976bfcbb79ae29bdd75e44bd92fd903d877f8b3cd67507bcdf0d5a3cd391c63c4597523d0f64363db2771abda92a503c8548293cf481d13c3326943b705959ba3d2d7b3d54978fbd9c5f81bdc5968bbd328cc8bc0189323d3813053db6a63abc6a2c7c3df7ce99bd8a0e99bc5701143d87466cbdc0eb453d93bf9fbbd4a9a43c1f40a43cecfb5cbd6a5fafbc536eca3dfe42c4bd5ae443bd7d9295bc9b07d4bb715dc8bdae045d3c3245683da81625bc528f4dbcd37b1c094de62d3c96962a3ca7b049bd996cfb3b804f8a3d6a4703bb53846f3c417ff0bbf0f209bd041ed73cd2a5253e98f5d6bb88d0cb3d4b22cabc333f7dbc9ae0f73be0268a3df8280f3c1c584abd1d6f343d07b0cc3b71a715bd6998eebc1ca788bd80d50a385bfc603cce41d43d9243c63c74b8a5bdc7b6ffbc5673853da5939bbdefb584bb836bdb3b58a0a83cda9cc73daeed3bbd17a6a53da02cc83c6d4cefbc08856e3c8bb5923d1fd2d2bd9449d73d22d975bb5128d5bd1a5270bcace40ebc077f783dbd3988bdb160b23d78be503da99f3d3bb802aaba507186bcd492e6bcd13cc43b9cf76a3dcc481fbdc9414d3d93a30cbdfec8ac3c5f2f85bd061eaf3d86a31dbd99e6213dc6feae3bae9e143cef4f113dafe9c5bca7baa2bc9bb97e3d4e0c35bd36bf4f3de5cf073e4b28673d4658bbbd5ab2823d060640bb7e7b893d8af7073d8beb303c4eb120bd4be4113d227ff0bcd19c3e3c011bc93c049054bcc8f1aebcf62a8bbaf879953cb07a733d751f573d7f8ebcbd367f493d3a145fb25afa0a3c74999f3d028f0fbd90520e3dfccf22bd5cf9c83d086ac7bba285c7bd62582b3c4323e03cf12486bc796454bc35698bbcde5d02bdc89014ba23b4f13be9a081bd0fd1013c3cbc96bb5a10d1bcbbb5ab3b2c4f4abd1adb40bdd4cfb1bc29b94f3c42841c3d0d36c2bc717f8e3dd9e599bd8823743ce4dc803c27687ebbc0ae50bdafc55ebb345da1bca335143ced3d8e3c8069c93b10e69e3d1cdbc9bcd936febc3dec313c73229fbcd0ed8e3c9e5ec03b34e1073c52aaa03cc44b66bd282bc5bd0d3beebc82f1e23c04da4dbd1691173c67b624bda03b94bd088a46bd0eb1ff3a69baa4bcd5a0fdbc8572783d00291e3d535d563ca39c183d1c301b3dba6e62bd8ab2943da220fa3cce5e9ebcebc96e3c160bca3ca893953d411eab3d1fc8a13dbb2f9e3c868f9e3d2da1233b3b7e9fbd06c1453cf1bbe2bb93b544bddf9e833c1213d63dfa870cbcc554b2bc0d308b3c7cd63e3d5e8df7bc95478e3c9cc2d03dc70373bd025b96bd666acfbc4599803c47a809bcbab58fbde23ab13bde9105be3187a13ddae7613cd5850fbdd7db42bd52daa53d16db95bd828b50bc4c20483dd1106bbd1f20c5bdbd514a3dd11607bde2dde83cbed063bc655bf1bcd902663d8d06043e7ab46e3d9492243c4bb587bd3e64fb3bf18acdbc2e65feba8be59f3cca8e893c7c9f08bd158910be51a200bd824e99bb97a438bdfdb7073d8dfe8c3d7c081cbdd9acec3c9fafa73b8188cabdb742b3bd754b07bdecb4853b2059473b3ac9223dc7c916bca2b4463cfa1f463de0b699bcb2e3113d2fd6cabcbcd1893d86930e3d72930cbd2a98d93c45e89d3d8adf3dbd93fb923d373862bdc6b4b63d456399bcfa606fbcf99486bc56111dbbed3393bc9e3f79bc246b133c78c9d0bb3398363d2fbf30bc5fcb363d336038bb8515e3bc76ebbfbc2b290fbc640997bc448a5bbdf548b1bb230adb3c927fd53c5f8588bdf90a1dbd9b75893b585fb13c757113be6026a1bc6890063e8d80aabc308742bd5b32a73903c7cfbd7214a43c2a7741bd572a6dbc7cad39bd758bbfbdb14a91bde60a923d03619989fc53c5bdb0cdacbcefb1813d6e4c43bd6fd6babb8f698b3d8ad42cbd2821f13c778d0bbcd0d9bd3a0edc35bd09642fbddffd26bd57fa903db018573ca854adbcfce542bd88e822bc7566003e166ccabce8829c3bf40db73c7b81c83cd99c263ceafecebc3d9b81bd898e93ba95a173bd043c3dbc5c07173d84101d3c6f523a3dd953ba3cfff50ebda70c6fbd55aba73df4c3823cf62491bd682bd83c460000bd8971093dae12673deda09ebc4c76a9bdf56dd7bcd663afbca604e53b1fc574bcdcdc833c0857763df66cb7bdfeba973c9d4d7cbd3257a33c3ad01b3b576b3c3d4d713b3dc8af34bd988102bd1d1f0c3de4fc073d10a1483cb2431a3d5c37133db687eebdd1b819bc6ce7b83c75e6f6bc4ed7513d09d0cd3c3d08a3bdc9e70d3c51838dbb5cb7a2bd04841bbd007a7bbd374ce73a59135d3db31b1d3dcc2d5dbd57771cbde2dd00befcbead3bd469b5bc1d7e60bcc9a605bdb2639dbc57b39f3c960a803c123900be3be301bb2819503dd41157bcb97d903dfb90f93cee83d50843f2a8bcaf55623df360933c10d2cf3da16a8dbb90942a3d0f2d81bc3b6c19bd59d8aabd897ba53d50c7bfbd2f76e03c2d6c54bd5f66213c5b5bbd3cd953b13b9b704bbd3b0f8cbdb73f3d3da21bf63c21009abdf480ba3d8fcc893d3c43fc3cb85208bdc828f23a96c33cbd61283d3ddf6194bcf0519fbba5d719bd6f3f233c3750503a2a8afe3ae50f0ebc224010bd6d90203ea19af43cb38887ba6b20143d2fe26eb95fec86bd34240b3caebeb73b3fb5093d74627a3cb45b0f3d91dec2bd822d923d50029e3b29a79e3d35cd45bc6b38b0bc853da63de411bbbd82357f3d0ab2a23c8286913d9352fc3bea59073cc8cdc63cc95d963c38fba33c2d2767bda66110bd853dfcbcd8860a3d4c2139bd0570b63d043b4cbd65dc26bd0f62a1bb094b243d74d3a0bd50c692bd358b7dbd82448d3dd6331ebd32fdea3c7a55f43a6e0497bd7e38cfbc0207b2b9df95d9bc82156abc558480bddc56fdbc5a055a3d92e611bd103fd43d98c50fbe0432c13c1a0aed3c93f4ba3c7f9192bd995da7b2bc8999bb987b993c7cae96bba0a18c3dee7c003c31c0a9bd2cdff43c1e72cd3dcdd888bc25c0833dd410ce3dfd43c8bc31d8cdbcb0b2213d25db3f3d12e6b23dcaad80bdb917ae3d7d0357bd53ef923dffd27e3b6361c43d091a493cbbca5f3d3e0e2e3b0df05e3d5487f63adfee9d3d31be9d3dc9daedbb9eaeaa3c7b988f3d681d44bb259656bc68c8b9bdff98153c0a0264bd334ad1bcbafb8f3c61628e3ad4d35abc1bcddcbdb9f7b53b7ba5123cc2f8743d99c1013d79603dbd0b3d79bd4f9f78bdf4b3a1bc1aec473dfcba553cdbe8203d1110393c34e95dbc637b09bc5505ecbc9c0e073d5a40d53c25a6003ddff4913d8e6afebd9f32f33ca4e428baf401ea81afe4c8e4a18c2f010fe9e1d999c6f6e5a7f801020002d5c3f1aafba0d1db080307090d9ca883d4b6aad6997f0104ffeebb869fdea5e875020002dbbb8f9acb87d5b23403000108e985f09ba2ffd7b9fd01010487c6f4b586c799ffad01010ae5c79f92abd1bcb643010ae8bcdfb3d2f28ff11f0102a7a1c1aafbe0d7d408010c98e0c7be81d78b9845010ef8f8a39f89f1dace370306080bddaebe8feed2c0de8a01010fabbfb2ccbff1e9dbe40101058cd987b0c889f7b1af0104070a0c0f8fc99bd8ec8683ba690108b6e68dcdc9e7ba8a40010edaacfbf8b4c1a7dc19010fb0b5b2bfa4d9eb978c010102dfac98c1d5fe848d010100baf98f96ca87e7ecda01010a8fef8bc494a3bfda5e010e89958da8ebc99fde9d01010fe2d3a7c6dad9c7fdd301010986e8f88aa799bc9cba01010899fef0c8c39fb7a2b901010dd497f1bfc9e7869c69010c9e9afb89c8a7e1d41401048a9cede3ce9eac8cd601020305dbf2fdb2a6b9e0e25702090b90e1c48dfaf4aafe0b02090be9f0b7d887fdeec20e02010dfeba9dbfa4d9ba908c01010e9dc8a6eedab9d7edd901010ada9983ada9d8e4b91b0109bdffdaf4c3c88f9b26010da2e3c5f69483898269010a81ab978984f7eccbe301010db6d2c083c78fbcbd46010de2e6cad5cae796b52b020708ddde9bd688c7aef455010595c6dfa9e4f8fcb21a010b9bccaa8ed9a9a1cbcd010103ced0fcccc9e7898340010cd1fad3dfcbfddce39d0101039cfb82dec8e7efee610307090db8f892eacf82f8ff4601089f9faeb2c99df3d5c101010e84c390ef92dee0926f010c82ecccc9cfc7f5bcb601010af697e8ac99b7f5c89e01010bdb9386c3c9c0d7f51e0306070be0ce96d6bffcf5a4fa010108e09afeace7abeef709010ae5839ea6b3b1ff9c05010fced1b6ec8688f6b15b010f9aa1a5f3cec7d1b6520400020305e290d0ccc9e7e398400108a785e28ff58ac6cc55010aacf4c8dfa39fcdd5260400020305b09dd5ade0c5da8d4e020305d5fce181889adaae130101cdc780a99083edfbe601010ab4ada0d2cdd5f9b08501010484acee8cf49bee94d50101048eaf9cb080d68ae6250101b5ef90eb88ebf5d604010feea598bda0d0a8d5d401040607080b93fae78cb3dc8edc61010d95a9f5829aaabedb6c010fbec29af3b2918ce0300103a3aa9ea9ebc99ecf9d01010ab58ce0b4cc87e7cfbf01010c9ad79de1c9e7f1847b010888deddbf81979e89450306080bf2db9db0a699b3da570102d9adeaaddbb3d7da8f010104e2b5bccef19dbfa4fa01010cf394a1e9cd87ffd1e80103000102cd93b1dee085858ea001010ccda888a4d4bbc5f6e4010108e6a5a88daab38ee1b0010103b5d9a1c9c38de399290103fdc0cda6d4bb9ddae401010bb99ac19fc7c79f9d110105c39bb4e7a2f09dd5f00102010dc8ff99b4e4a585feff010104e0f3a0b0ddf8dd9f5f010eddb6c9eda5cea7f7ea010107d8cbb2b99e8ac18b920101098af9c4b3a2b097cd9e010105a0acedd5ca879ebe2b0101df8085dd99faef83e801010a80bdcdd6d8b9828317010ff2a0c0b4e4a5cde4ff01010dd4c6e7d0ce9bd1c3c501010ffeaae3feb8a8899b01020305fcaa87a394a3f2fa5603050d0e9283f8b3a2f0e7b09e010104c7fea1e6bcdf90a287010107c1bf92e790a3c1f1f501020708d681cad5cae79fb52b020406ea91d3e982e386b9160103a481ababfba08ee408020b0fd9a283e2dffff1ff72010efbeb9df3b2f199e0300101f4e599d4dbd2ddb909010894e9eea9fba0d6c8080300010896c3ff85ebbbcac26b020708c0ceef969088defe5c020001c3f3839ed1b29ae19e010101d6eff6cad6b5a6aebf01010de19488d095b7dfeba70101019cbaf7eabfb8afcf190106ffb9bab5cce7bbb4bf010405070d0ea4f487b0c889f9b1af0103040608a6cdfbcae2fbfaeb41010ca4a1fc93b291cb9e2b040305090bf6a7b0f2cff4f8dfc301010e8f98e5d79694d8cefb0102070dfdc9f5feb3b5aa88820101029be98cd8ccc792d29101010fd5a7aba7f5a698fc03010affd488dcadbfe8d3ec01010cdfcb93ee89cbfa9733010d8eef96a0a49ff8f5eb01010bc0fa9bcaa4e1c0d5540108cdbda2ae8ab4b9fc19010e8be9a8b4e4c587e1ff010108b9eccbf9e4feaffb9b010100bf928297caa7fdddda01010f97cab3949baaa99a460104939e919d93c5c7ebf6010104c2aecea5fbe18d8809010ea08cc8cbce87abb833010cc9d1e7fa8b83cf9b09010bedabd7ff92e3c9af3301049183e7d796d4accffb0103050d0e83ebc394a9c59f81bb010106e9a4e9e5f7c0a0d4cb01010ebd959edcbcb1e5e6ff01010db3f28dcd97938dbc3102090bfd87e3baa0f0a7bbd40101009bc2a3bc8d8f95b17f0109daec9fbea4f9e1bd8c01010d9adbc080d3a59c8cec01010880d384acc9f0d1d725020305cdb4c3ab9083b2abe7010102eff5e7cccba7f290060109a4c1c5f694c3868269010fca84e5c7ccc787eb9601040006080b98a9baf286f7d8b2ae01010eb3b5dd8b98e38eed9d01020709ecc09ce5e498f0df5d010fc1819abda0f0b9d5d401010ddf9ae7d887bdf0cd0e0100d5848fd8cc8793d29101010aebbdf2b5cc87e9bcbf01020b0fb4dafafbfde5a480ef0101058fc7e2cdcb87b68706010a8bddfbdef1a09699a6010104abb1ac88f3c0b2cd73010af98390cca4f9eb93e701010bf4aa91e0c9a7b1907b010ddacd9684ebbbccfc6b020406ded7b2fae8e6bdc3a1010109c1d7b5d2cac7dea32b0104e0a883dee58d8ddc1a02090bf0e6fb84ebd0cac58601010d9e8e8fbeeab285f8a201020608a2998b89ca87fcf8da01010291eaf0adf4bba5b3cd010101c5a8dc90bdd0aaf1c901010fcfd2fa9abba8aecddd01010ac2b7e9d7f780d9b4fc01010f86bdf5f3febbe3a974010884a7fef4f2bda1aa1e0101ca938abf81d799864502010df282e5eade9994f749010af797a1c8cfc7b0c7b601010bf3c58ba7fa9be79ba101010781d0c082d9b5bca6040102dabeb0b5cce7e0b6bf01020103f39cf48f91c5f6af6e010f8fd2c5c49483ffe25e010edcc2facc9783dfb0b50103000102f5d2e1feb8c8a79b01020002c5fb91e790a3bcf1f501020406f4cfdff2b4afcca04d010592b9f3d3d7ec9396d8010105b0c0e380dcd59dd7a501010ba4a2f6f7b8ffd8d11b010af7a099c5ccc781dd9601010dc0d5c0c7f2f0c8dbb601010f8696e5c7ccc786eb960102010dc1b2efb297d489d8c001020103bcc8c8bfd0d7dce3d201010cfca9e8b1a0edf085dc01020406978aefc5cec79cc25c040607090b9b98a480e6b69abfb3010104c4c5d1c4bcdc94d4da010102d9ca98dede81c3d8030306070bbce0fbb2a6999ee2570306070bc8a6e5c7cc8799eb9601010e85b7b0bcb6a4fcd1f5010105c4ef85d3dfc5bf924c010d8f869bf9e4beb1f49b0102010df1adb5f084dcc380e501010cb984f2c4cee7d2eb5c010f9ded86cfb29cddd7100101fdafa3cbf6fff5dc6b0105dae3aaacc8e7f8ff0f0105e4cfd7c4cce79ad79601010e97ce8ecdf6e2e9b0fa010107e7feeda3a0bf829a330101feb7c7ef88d2b1a9f1010101c491b6b3a6b9a4eb570104aac28afebb93cdb68501010eaedbbcbbe3858bf26c040607080bdbf6e5d6a09fabb1050105a7a0ad8894f497d624010c93c2c0aafbe0d0d408010890b5e7f68f839ed9dc01010aabc2ef8af3c0ed9d720102ab87add2f5c1a980720105f7c38bded6bec1d4040107fd92e5fbdfe1bdc82d010af1dea082ff80fed10d03000102d786bf94f0ad82e8060109a1b6cde0c987f79d7b01028cc4f6bceeeae7e9d701010bf8cba8f9cba781c33d0104bbccecc582e499f595010105b8edfda7da95aedfac010105d7b5d1c39be6b6ecde01010ce3d8ea8c8792d2999f01010c9cdf8998bbe8ebaadd01040607090b8483fb89c8e7e2d4140105a6ffce8fa6869086590102ea9bf4d5f589c0d2b9010105fcf9dabf8197878945010082e986acb7af8bd996010100c1b9ffca91f2c6e60b0104101042284a3ee231353ea9f6453ed6ea823e1828323e98053a3eaed94f3eb6b5383e5344263e4d4b623eb497303e3604363e03d3433e370e343eb607433e6ad2293e10f764553eb1ff283ea24b423e3074463e0a51303ece37193e38ef5c3e2b16503ef7f9323e2f04463e1dbd363e41d4243e1f6a5a3ec5d61b3e239c3b3e1aee373e9a99193e103013a57e3ef070e03ef639f53e6048ad3e8f6a233fea7df93ea0def53bde41b3bbfdbd44bbde6ea3bb437832bcb3fcf9bb85b8c4bc0bc122bca163a0bc2ff427bc175b05bb8db01cbc9f62c63abb1b1aba901c3cbc765718bb4004a13ece418f3e53e2273f0a16053f747a373fd175953e597aaebcf51203bca38254ba7ec900bc9f754f3b686886bad2dd14bd7e6b8abc1358eebb1f07b1bbe6a277bbedbd26bcefce71bbbfffdc3a0a187cbcb60dd9bbd219633f77ee663fb61f643ffca9673fe17a143f0d13616e7920737061636520666f7220612076616e0101107768656e20646f20796f75206f70656e01000f6973207061726b696e67206672656501010d6f70656e696e672074696d657301001161726520796f75206f70656e206c61746501001177686f20776f6e20746865206d617463680016776861742074696d6520646f20796f7520636c6f7365010014686f77206561726c792063616e206920636f6d650100136973207468657265206120636172207061726b01010e74656c6c206d652061206a6f6b65001877686174206973207468652077656174686572206c696b650017776865726520646f2069206c65617665206d792063617201011077686572652063616e2069207061726b01010203656e6703656e671ef8f8a39f89f1dace37dcc2facc9783dfb0b501cdc780a99083edfbe601d5c3f1aafba0d1db08c1bf92e790a3c1f1f501a2e3c5f6948389826980d384acc9f0d1d725c1b9ffca91f2c6e60b93c2c0aafbe0d0d408edabd7ff92e3c9af3384a7fef4f2bda1aa1ee9e1d999c6f6e5a7f8019ca883d4b6aad6997f8f869bf9e4beb1f49b01c5fb91e790a3bcf1f501cdb4c3ab9083b2abe701b5d9a1c9c38de39929ddb6c9eda5cea7f7ea018cd987b0c889f7b1af01b9eccbf9e4feaffb9b0181d0c082d9b5bca604c3f3839ed1b29ae19e019bc2a3bc8d8f95b17f90e1c48dfaf4aafe0b94e9eea9fba0d6c808e5c79f92abd1bcb64390b5e7f68f839ed9dc01d9ca98dede81c3d803a4f487b0c889f9b1af01c0fa9bcaa4e1c0d5540003800397c5d33cc682debccbb837bc5908fe3c1fb2923ccbdf393c454d86bc57730c3c30d98e3dd931ed3cc3470cbd9ff9073c7c2ed1bddeda4a3daf25b83d7200243dd255f23c7c37eabd8cc137bd333693bbef3c2d3df927d6bcbd9875bdebc5d4bc8baff0bc83cfd9bb36c0c13c4b351c3dd5cde63cb7c62dbdd07696bcdf5122bd4015c4bb5eb0cebab393683d2e3ca33df653563d338c03bd4abc543d5ece0e3d1dd39d3dc12b89bdadc718bd61abdc3deb19553c93aff13c93e09bbbd855eebcd6d5843d65a6813d31c479bcf1873a3dc04c11bddd4204bd9814203d1d70d73da051b7bc8eed82bc0b8d1bbb0745373d3a39fdbc7651b6bb40caebbdee09423d6885013d927b2cbd387188bd209871bc6949963c09eca3bd01c08abc4175e73cacac41bd0d3c073c0f801cbd063736bc0089553b429d16bd4d50943ddd3be2bc4d8707bc7fd613bdeac850bde7b473bc43199c3b24bb203de63f983d10b51e3e1319513dcb082e3baa977f3d1b39173df5e5b6bd5d9c923d4175f1bc3c3b83bdeb6b3ab8b081133d39b28f3cbbc00a3e814e133dcd30363c495115bde505283d6d78c5bb22a3cfbc75fc4abc186ab33dc6e686bda5af2cbd84a192bc86973cbd5ef8cc3de53e98bd4445903b60fcb63d6060b4bc8214053c36b5e83d342dacbc03a2c03ca74f823d09feb63ca39602be7d1aabbdb270acbcdb18e53cecf9ea89b29499bdbe1fbfbd10c94bbd7266cf3cd9a1eb3c5d4982bd353202bdf1f4e0ba9d0dbdbcfd9bcf3c27bd5dbc391e92bdec42a1bdd187c5bdb72d04bddb678e3d3000b23dbf79583d1af24b3a39a4aabc5758593bb65ae8bd04952ebdcf9cab3b1a6cb33abf1179bd608da2bc2ae774bd6e748e3d5dbd0a3d1a68593da5969bbc13829bbd7afcb43df709193d7e27353d1af9b83c24a60bbd94be703c9d62dbbd2c63e0bc34582f3c513cdcbcba67c5bb9400403da6f9c0bb7cf1cb3cc0fc10bdab52813bebb1333d9b8ff7bcd98be4ba6c4602bd726fb9bcd15e33bd5e01023d4c59be3c09903dbd40875fbdf48e9d3c660a703dcb61573daee596bcb6c4e4bd84e55bbdb71760bcdfaf3b3d20cfeb3be2d5983d1020a2ba820ed8bc9d0a32bcbf60f73b91fe84bd645aca3c2efd353dfac2ef3de6f12e3d7940963dddd80f3d21c9043ed7e105bbf1a8173b600b1d3dcee252bd5d8aba3bbcc4a83c9300e43cd4df08bcb9d4a93cfbae16be165b2bbd653bd83dd74c803dbc4aa2bd4ede9b096c17383dde9463bd390978bc450a143c6869773ccf0754bcd75977bc84b78b3ddc651e3d9f0fb83d9c0f313d02f7023b326e193e7cb850bdda4cd93cc443b7bc865f003e22a4443d01b42fbc4dba463de6fbc7bce92fa7bcd726c3bcc2d691bdf654933d6a80b83c07b5713d134dddbcf538b3bdf4bff0bce54c01bd0159a7bd692b3f3cfdd2863de60df6bc78c45e3de17d8b3a75acecbb38ca613dea14723d3e16d33cfc74723bcd1823bd09ff403d0c1d90bd26e4a13d71feedbbd977e8bc71152cbd28e7803c99630dbd0e70393cbbc8313dbe169cbdf20bad3c0a23223c2b6d4c3dfa585dbd49ada43c378e8b3c9f75cc3ca78909bc1ad282bded268cbcf58816bb920590bde937203cfe5746bc8b56f6bc031dd9bc113602bc40d406bc1e3b99bda6b52ebd4baf98bda6b48cbaee72563de9be84bc30e31abd3678a9bce6a475bd5fbb6d3c2d7d04bd01ff2dbc19f9cebced8f683c7c21063e60f536bcae66903c104ed63c3b833dbc8430bb3d23afbd3cc3043a3dfe5b36bd2e739bb23ecd2d3d15a2a5ba66008c3d8201aebcef57673d0c5009bd4dad77bc8f4d06bd81c63f3d7b73383d2cfa103eadc75c3c3dbe93badd5ab9bc9604bf3bb508823cdc66123c08c059bd09adf53bb841babd2564213c3dc7d23b6445053e1f3155bcd47eecbc5ea4913cbd290cbd38b6f63c76a21abcabd4ab3db31d193d0182c93d88f00ebd641f34bd5284cabde3c719bbeb3187bd368d223b557eafbde65c943dcb0e393dbce9b6bd499548bd4e9cafbcbc28acbdb765fc3c46ff9bbbf0feb73b8f1328bdeb986fbb85d86cbd849c06bddd3da03c33d2babdf2398b3d9a7cb63cea2bf13cc86c75bd36ddf33ab9a60ebc8ee3c4bc47c56e3cb19028bd84dc99bc800388435fbd5cdb953d3988fc3c7266a3bc825c743c201dce3cca0c973dfb2dab3de33fa23d2bea9e3c14d39f3d0c2e423bef099dbd9500413cf1f1ebbbd85347bd1fd7823c0fdfd83ded0005bc5034b5bc7178893ca1553f3d2915f1bc61588d3cfe9dcf3d0b4670bddb8997bdc079cdbce0127d3ced0404bcb09c8fbdee21bf3b508d05be6d53a13ddba65e3cfdbe12bd35ce46bdf1aca53dccbf95bdfb5c52bc8f98433d99c06abd9c36c4bd2d1c453d86df06bd7f4fe83c044d5cbccf21efbcaf67683d7771023e735b743da8c8293ca0df85bd47b5033c5468d6bc91945fbbc50a9e3ca9e78c3cceb007bd111311bee9c7f3bc9394a4bbb54635bd2ac1063d81bd8b3d01a01dbd6bdbed3c682bc43b97bcc9bd1bacb1bd10e606bd685e823ba54c513b3dd2203d14b10abc2eaf4d3c58ca473d8dca93bc8049103d73a2cfbc8ee2883dfcb90f3d49af09bd936adc3c08029e3d1fbf3fbd3db4913d695e65bda353b63dde8297bc20ac84bcb2798abcf03cf8ba112a9bbc388681bc81f61e3cb530d4bbdb63323d0ff038bc745f353d262c22bb9ffbdfbc5c39babc1ec014bc1d4f95bc065c59bd98f3aebbc872d73c6cf7db3c099187bda2611bbdf3638f3bcc8fad3c084512be48fca6bcc8a9053ea038aabc20f043bd203108b96f33cfbdc1ed9d3cde3045bd28d46cbc257932bd1d1cbebd52e991bd42d1913d57329a89fc34c5bd3254a8bced1e833d00ec46bd20c8a4bb3e988d3d7ba22cbd0364f63cf9cd09bcbda5c03aa4f832bd9d262ebd2c7f21bd904f913da076693ca5f8b0bce3c546bde3d130bca52f003e4d08cfbc47f58e3b5447c23c817ecb3c937c2c3cb21dccbc879280bdb2b590baa45a73bde45e3bbce66b173d04ed023c4a203e3d1fa3c13cfa5511bd8b416fbd4f77a63d448a733c670890bd90b6d33c4e36fdbc3ae10a3dc424633d3544a3bc0dbda9bdd5efd7bc562eadbcb643fe3b67c676bcc8f2783c870a753d6325b7bd0066973c9c477fbdba48a33cafb9013bcd4e3b3d56813a3d49d731bd3f1400bd7a1d0b3d32fc043d9951593c14561b3d57e7153dc024eebda7392abc8226b43ce57bf6bc14d64f3d961ed33c81cba0bd7449143c0bf189bbefc29fbd7a071ebd98e77cbdf1912cb9604d5d3d91fd153d75035fbd737f21bda51301be76f19f3bb72cb6bc76c94dbc72b608bd6d699ebca9b29a3ce9117f3c9e7800be8679c1bae7e0513dd4d867bc5d6d8e3d9380fb3cfe6cd408ce45acbcaaf4613d86bd973c75f3cd3de5989dbb9c372e3d573980bca7361fbd738fadbdba72a43d5f46c4bde2d2e13c946d57bdc065353c3eeebe3c16b1aa3b6c1c4ebd81438dbd1d4f393d536ff83cb0739abde379bb3d2e5d8b3d12e9043dfe340dbde40eca3ae2003fbd9bf03f3da52097bcd26c89bb6b5c1cbd0287273c495298389c37493a1a5f0fbc593a15bd4f92203efb89f23c6b1f0ebbf49c123d54d7bfb9785b88bd37c01a3cedcac53b46f00d3d8f916d3c07400e3d9d2bc2bdc738933d11069e3b8c519f3d8cee4ebcc8f2b6bc6faea83d57afbabd5323803d590ba13c7bd2933d1519ee3bda60033cd910c73cb311973c89c1a23c90dc63bdaf6b10bd604effbc413b083d546937bd8e79b63dfa424cbd005927bd45e385bb0bee253dfea89fbd96ca92bdb8107abd2b22903dae681fbdf124f13c0254663ae1b795bd4242cfbc68660d39e6ebd9bcda3b60bc139081bd9c1605bda684583d98f813bd0602d43d92460fbeba9fc33ca934e63c2408bb3cbc3193bd7a5fa7b23a63a1bbbbfb9d3c3b9896bb59518c3dc110e43b9a82a9bda675fa3c12face3df79b8ebcbdad833d8e54cc3d5b10ccbc0cf0cdbcb686243dd3f13d3daef7b23dcd917fbd1f45ae3dc8e558bd03ec953d3597553b3a0cc43d91af2e3c2422633da7825e3ba4cf5b3d2329353b0af69c3d67e39e3d295610bc6945a93c9e0c8e3df66d0abb669153bc5a91b6bd853a0c3c823363bda622cdbc4166983cc43716b8510e63bc4e20dabd7193ba3b7e12123ccb4c763d8dc1033d3ecb3cbd18657abd7d4578bd6daca3bc7ff5463d1fe64d3c2dcc1f3d95a94f3ce4385bbc1fb60abc44b0f4bcaa10083d9f70d23c0882013d15f8913d0f04fdbd7c45f23cbcd9b9b98003d6d6d33d6ddddf3c5ac18c3cb97cebbc19c6533d1741773d80e85a3d8bf82f3c152bbe3d4c211c3d4b63cd3c11265f3d942b753cad78b23c5d56833d0da0b1bc7ad8a83c96378a3c3477afb9489e1fbdfd8fb63c060b7abc673f8c3c8e971bbddabfb0bd5cbb753daa3a03bda13f803d7263743bdc5817bc5e9258bce7dab33aff2e3cbb333549bcdb7a1c3deda8853bd3a428bdc7322dbd76c3713d6a0fcb3c5cd4febc096e76bd1b13e63b135284bcab9a9a3c3521bd3c944a263de38726bb0a7efc3d1f3bb7bd96d1f53d14519f3d5929593d595d503b668888bd5bd81abd53183abd2141c33cc37aa73c964f98bb448b063ec63522bd29e012bd89a6ca3c6977edbc66bfa5bd2da65dbd7ad8903d77c56e3d0ddb86bbe725f1bbf587993cd17908bdb06821bda6490b3dca66fa3c20ca2f3dc6930b3dc4ee0e3d209cafbd16575ebd79171cbca5f6933ccdb7973cb576103ca35d95bbf2bb5b3ca7eaa93db14a063ded51d13c48b1bdbdcb3714bcbb042abd85b8b9bcba3eb6bd1ac2843b969127bcb35c85bd245800bda716d43d7fca8f3d88f4483d22e5013d7ee9073cb6ee733c29cddf3cb002b6bbe1c73b3d349a2a3c34f8753be019b63c7518efbc3d5f653d298a1f3dcf6486bd578d383bf56f9abc53fdcdbc19d5923dc46df63b17564ebd9e10c7bc8fd9cc3c6f48343dad1e76bc96064fbd1c298a3cd0701f8aa18d8ebd595828bdc5fd8c3ce8a779bd2f6ac43d76b8213dd937dfbcb0317b3d53d053bcd519e53cf0c0663da3e42dbd2947573d1781aabd3aee9e3d011de03c18ec86bb4de4f3bca39faebc4fc99cbd5ea919bd684e9d3c48f4febb536f263dd71f153d5a3d3cbc284b94bc76d95bbd4abca83d56ae323ddde5d3bd1d08933d541d293cd6b9083dc9a40a3d375c62bcff3eafbd52ada03cb9d91fbd0a609abd3d71cd3b94fcacbd3b41aabdc0a797bcca3f2c3d96eeaa3cdcb6cf3d38d344bde78aaebd695b513c41c585bc1491c4bb7d02d4bd3fd3c4bc6423acbdea3fa63b87111b3a2f27b33c48aa4f3b9fa8a4bb131754bc8cd71d3e8a0fd83be87d4bbd219c0ebd8818e8bd0da130bcb45b503c305bdf3c04a97f3ddbafa73d4560df3cebba973c6fe69d3d59190fbdf3e23e3c9b6a91bde16e463d77f3c6bdcac2fdbb23013d3c0bf9aabc98f520bd1aa3f73c4a24773d74778abd1262123cc58b03bdc3c072bc01bbabbaee5bcdbd6b99cab93ce7df3bf80115bd03486dbd3ba08309a7a9c53bce3788bd2230173d9927a8bd6a6008bd7985973d7a0a76bb805f8ebd5647b9bd5db4273dcab22fbe709c943c4628a63dac0f8c3d508a3b3d97bb2fbd6271833d592507bce910dabd6f2f9e3d69a83bbd54b4cc3c413d4e3d0216b93d21d833bd6832edbb0cc1de3b108f1f3d1956fabd7199133dbc79bdbd398f6cbdc24a73bd94ce47bd5a871dbdbf3283bdf3e30eb8e79805bd9d5664bdd9f6bf3ccdac4f3c634c84bd686f5a3d7b19b93d21c4f33c1362573b287a0dbd3e6dbf3b0ca9d83b5d84833c0de384bb987f31bdcda615bdb67f1f3dc7bd283d74c60f3dc680fc3cb939603d22c6b7bcabdcd9bbdf50e83cb06ca4b9b84da4bde817803dbfb13cbbf601debd53623bbd6780f23c3453f5bc6a10dfbc4bb79ebcc49c983dd43119bd08875e3ca6d59bbd18fdaa3d506c433e021039bdad68103d7c9df2bdba6a143b3709703cd289623ce1f46ebc18340a3df73310bd5b25a9bc31a545bd4c0901bd1d78653c47551a3dd185fa3dbff871bdd49d403d8b3399bd557e9db2d792a13c680a583d28988f3d9c0c1abd0514f2bcc073b1bcac41533dfa79203d4ad5afbc3c0f2b3d338c743df70502bdf5d701bbd5c7363d109e26bdef96973c56f6583d9f5e3fbd442f18bdac2e4e3d4e7c55bd63852dbcf2e4d8bc6979883d0734323d02026dbd6423563dbb6b8bbc0610373d10098abd1259ab3c5c77cd3ccd3b523dce87d9bc48c5613d5f8e71bd32c041bd73ba583d6762613cc6f816bd96e758bb9bf41f3d452f14bd3483d0bc72405fbd1b6aa23de9771f3c2ba0afbc101106bd0c4cdfbc18a5a9bdf4b4a5bdb317efbb0ce72f3d76abaf3d5bd97c3cd8bd97bd8b9e18bd304804bdc7a13b3c00e4cabcc5bbab3df6445bbdcdcd1a3c');

INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\xaaba9b0189c8b279b99c54004d92f6dbe6fb71c8f98e3445470d9583fb90f548', '\xc063c23c575b3bbd0b39d5bc45870a3d481a433bfd435f3daee4c2bc519c22bbfa42be3d2c26173d50e2a8bcb2d6613d4176b3bd0025803d6927a63db1c6f63c1542b93b28d4afbdbd64baba86f6293c46500f3d7e2ba4bd55556cbdb64a69bddf703cbdb412dc36742dd83cee651e3cf867103d800e92bcc30f5c3cc5caf9bc0046233c6380a13cce02793d7474b63dca2f2e3d1ffb60bd59a4253cec98023c60a6823c2420d4bd68ab40bdcea19e3dc033eb3cfc93923b1420c93c2721cbbc89b08b3d3ebb0f3d43bba9bca9e4c83c000e16bdff5f8ebcae3fc6bcc32ca63d77ea47bdd332d4bc45335ebc3201c23cbc8321bdce7dbbbce9f79abdafe6263d156d02bcb3a964bdf61c30bd003a373c55b9033d0a1ea5bd0ab39cba996205ba12b9bdbcc53d7a3aea72d6bc19bb7dbceefc38bc797359bdb92c1f3d150829bd8fc0633b5e9b04bd21e220bde8d1dfbb46b4a63ba35e693d01dc043d4508e23d5021f83cf4483a3b4da4363d97bda43db70801be686f9a3d5acda2bcad746bbdf3fc9fbca7e5203d1db0463db4dced3d5fb47d3d2ce7cf3c4efd11bdfc8c3a3d757711bca41bc4bc5682613a7077313d42d78dbdcd6891bdc05a123c0c806fbd8e8b163e591828bd8b8e3ebd11362f3d3b90cebccb87803b4a59683df26543bda93ea73ca50c233d5374373d365deebd728801be7c47163b78635b3c83dd0b8ab0b2c9bd2a4db8bd53120bbd3fa9343d3f9d12bb4340d0bd3a4b203b5490c03b4fbda6bd58a90e3db24e2b3d7ccc27bd241a7cbd3e7e00bd2a4030bd31e2663d1911a63c388cda3ce86f8b3c9b396abddbed7c3ca2afc9bde40640bcbb00423d678409bc337c0bbdeffdc0bc0801a5bcc327ef3b0dbbc33c858e993d1370efbc4545bcbd8df28c3d238baf3c91230e3df30e1e3deb3861bc6d4a1a3b3f99e0bdbc5b54bc507f823ba84cf83cf9a60b3b6d24bc3c805a9f3c7aec333d407b313cc2504ab971084abc2e07313c733271bc29ad46bd0f235b3d15f960bdadb0073d8a7d143c243e84bd1e278fbcfd6754bd2b7fba3d158d173dcd4203bd533ec4bdd8125ebd5dce27bc6e31033d8f27323d3ce30c3da9d254bc09bcc0bc0fed923cf65b013caff792bdf4212c3beb4f593d9e20d23dc5013d3dbedd7c3d1881ec3cb82e183e631e8e3b31811c3d22a6a13d1712f6bd786f79bc26cce6bc86fe843a471c443a0b3d7f3bc002f9bd07184fbde5dbfa3d6884523d3c6168bc96189609c173293d4cd7febbe7eca4bcb40119bb9dd079ba0a5c90bbe0a24fbdde58453d064aa53c3d0a3b3dd8fa5c3d5763353b0ffbfd3d5d4727bcc6061c3d3617b4bcfe096c3d5bf0a33defb986bd6568063dd8520bbdc037203c99ee97bc5f0643bd24b4553deb57bf3a77d7d33dde4a43bd38912abda07c18bd5c4c90bd9b4bacbd0965c43b06fd2e3dae1d16bc966bd63cdd1057bcfeaa13bd6fd0103dd40d4b3d67beba3c51b0093d700680bd59119f3d5fdd17bda5ab0a3dca2c7bbb5af691bc48ad84bbf54d61bc7be841bd45a3323da0fa5b3da8e028be0e4e7e3df988583dc1258b3d164ff8bc34a2943bb1d60b3d702ecd3c42ec72bc65b6dabd05cf5ebc41f778bd0092c8bd34e7b0ba47ef253cc2cbbdbc95d643bdee8200bd611193bcc28025bdea3b56bd402b84bddb14a0bce1e7863d151256bd7ea656bdb638253b08915ebdd827e93c2c596dbd7d978fbc4becad3b72b2d83bb988cb3df44002bc007b3abd29ade53bf9e0e4bc4c61813dcd47c23a8050753de59785bce97b72b29851a33b3b8c09bb8500ca3dec1facbbafd4bb3def659c3bc49b53bce774c9bc4973613dfc867abce832fb3d4cf6c33c11ccf9bcd8fad3bc81f6e93a4f04923d3a205e3b7016bfbcb6f33d3c2ff762bd4371bf3c425ba63c2813383eafcc833b0e0d16bd304f913cc6f5abbc21179f3c993ad5bcf594d73d60e3cf3c624ed13dd26fd2bca57ec2bc0f46abbd94348f3d89e945bd2b47fe3c473397bdd793c93c52fc423d699a45bdd9ae56bce84a84bc19d403be9a02503dc7a7923cc52b063d62f47ebcf3c5853dbdb5ccbd91a167bb9adbe7bbe5e1a2bd58c3a23d8879ac3cf329553c080998bdc1b5a1bb938f7bbc3d9dd3bca111023d60be5abd1d4ac9bb');
INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\x883da2061fd8c2a35a77d64cb610da01e96c941d78446d8a7591fc3595d21499', '\x5698553d8b1a4dbb383a083cbce665bc5e9e103df4114c3c3b2d173de5749a3c4d64a93d6e25e93c698575bd6d501c3d5550debdb5858a3c13855e3bc541983dddebf03a2d6f99bdd8159cbdfc5b063c6cb92f3d1fe7dc3c40ebe8bb5127763c1eef2fbd9978363d9c3ebf3d050a9e3b45f951bcad66353ab09795bc163a9abdc53d78bd4434f6bc3cfbfdbb003a953d102ef63c2e31dcbc305dc53d2f2098bac3f15c3df195e5bccb6a12bdaeea853dde69d73b49e7893d98a49f3b4ff5d7bc5563523def17543d3ef81fbd93d65a3d9edb8ebcbd8013bca5ae6f3dff18d73da737813ce1b86e3c353c483ca08ca83db537b23b02ac4c3d9bf7debdef98d63c9e833d3ddbe950bcff0b4cbd9fbc52bda200873d9a7797bd3cc208bd323015bcd03c63bd5d70003c4e3544bda3691b3caaf4fd3b8f8e6fbdb512393dafd3013c104397bc642f9bbc86ba06bdc3331abd7bdc273d95312fba0b25993d99801a3eb677ca3d9494bb3b34ee113de6f1453d4cee06bd30c17c3dd05e7ebdf24b85bdb6a275bc6e3c8f3d06cb9f3cdc6ebf3d148b9d3c1fcaeebcab3290bd20201c3ddb35ca3caf8d903c3d7836bd945d7a3d9f3e3cbdb0aa53bd8ec584bca6b7d5bc03c521bc61c067bd8a4d843bcafef03d7a4fcc3a74ec343d6bd4d23d1700ddbce15023bb2d1a893daa90e8bc58d56cbdc01c02bd4d57df3c20f096b97e21b989ede16dbd6c29f9bd1edf84bdbf040e3de87aa83dc50041bda2d18fbd78d5f73c2dfae93ccc23543d9fde1e3c89be01bee9558dbd141ef7bd213337bdf4c97bbc7e0ae13d164b0c3de30dddbc33ac9fbc82b8a53c705839bdac042dbcf132e93b184bd83cbb4487bd64284cbb278e3abd1ad94b3d350dd73ced19803bfbbdd03b12b1163c429aea3dc007eb3c081c753de636f83bbb8aa3bcf5516b3cc5f6e9bd7bd1483a0463903b927959bdd05f8d3b7f69ff3d1d9d7cbd2c387c3d139920bb8d748dbc72464b3df3ce823c00f8d6bc2cba5ab9066120bd430fd4bc9ea5033db1f6c83c6bd417bd7ff36abd656572bb5757663d4018c43c2a94903bb1adf6bd90082fbd6b920cbd3cba453d504e7d3c937b103de535bebba2d3df3b701cfa3ca2cc0c3bd567babd5b80c53c3e4a3f3a8875d73d2fd4403d85289b3d0bc42a3d17b7213e3a9fd63c27962bbd37d149bdc72c78bc850b24bd14422f3c652c983db7b534bd3a7fa83cf35545be8a140fbd6f0f283de5de753d15ed95bd6caf5f09a8aa833cb8f2e6bd3d3a943c1efc373d3a1a15bdf1b079bdcfdd423ca8aa303c4dd37c3ad5d05b3d565b8c3d4972a7bc9f2ae33d207d1ebdc4bc1c3bc0af803be1ae003e7615023d165563bcf8698bbca25ba8bca38b39bd53dae4bc0d3325bd4126613d47bd0dbd18f9cabcc3da12bd5f5754ba717accbcdcf555bcf6adcebdac5d4f3d5fa01e3dd637e1bca018353d392dfcbceae1e0bc2be82e3d05d7063d92d6ca3cbc563c3ce7af55bd98e2233bf0c63cbd798fb03db37d88bddcc18b3bec429cbd551fbdbbc98dd0bc5cfeeabcfcdf013db292e6bcceff73bcea38b53b74fa423d347d06bcae15a3bbaf6af7bcc0ad833da9c4073cfe6a1a3b9da9d3378648ad3ce31ac6bca646d53cd1a134bc299a6cbd12f26ebc21e9c7bce3e0153d38af9abdaa2b97bc266fa1bdef8ec6bcf9b68b3d3e1e98bc489996bc78747c3b81c1803c804ab6b9e556f3bc2004c23c4ce68ebd4c00fe3c9013843d536f93bc7dcd843b7f979a3c6e41c83b4a629e3d12d0c8bb831647bd0ddb65bd1e4176b219d2a53d094f063db7bd6b3dcae98cbd104e753d24ff99bdc528af3b66cce4ba4935273d102af53c6cdd0e3e1516b7bceee5183c12b9c13cb867233cb83f61bd71e6e33ce1cfb7bd2df98b3d938947bdff79483c6f4fc1bcb504ab3da9269dbc700c8dbc3d9c8b3c171d02bd1927ab3cc6df3ebdf59e6c3d9ce36c3daa0f223d8a169bbde5cd57baa5ffa5bd27c3c3b8c6e1b9bc058695bc165fd0bd18a6ea3d27475a3d0d378abdd2e184bd2f80e93c6bc100bc06c94dbbbcbc223d61de573b45e633bda132ec3c4f63afbca25ef1bcd193fb3b6e17c0bd60014c3d982a70bd4f49053d50362bbdc8eb3cbd89bb70bd077ca3bc717f7d3d742ff7bdb31d29bd');
INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\xa517a269c082f334aea7296a33edcde73d76036a69c5fa40fe41b2c9572906f7', '\x4bfc063d70d346bd2a4f06bba154193d1501313df9f756bdea1b2fbaaa4bec3c5747483d7055763d4fc4bcbc8c9ecebca5b1bfbd0d82323de98fda3ddfc4833d1aedaebb0ded55bdd27fc0bd1a7bf13cb8ec8bbd612ef03cc01db0bd295cc7bc15ab29bd0403fdbcb242883c86561a3d034b3dbdeb6a7dbd5e2b98bd58afe3bbfbe6df3c55ff05bdc3d3c93d5f1ac83daafcdfbb8e2797bcb63fb43d394e5e3de39db53d836726bddccd60bdb68fb73d3827a6bc031d083d346a81bd0a8d7dbd59bcad3ccb28083b66b029bd41aa24bcc5b1043c2eec41bc2a85443d573ea43c31c2c2bab6958fbc524dafbcf7e1b7bc345ae83c296b973ca50af2bd4c6f6a3c55795c3d39dc27bcde3e30bd5f3b8bbdcec9d4bc360770bd9a3a2a3d52b6533dd9442cbdc95f13bb428cb0bc470536bc61d9bdb953440dbd6b22943dfd64373d7f63bcbcc88489bd5c06f8bcdd6412bdac1c5bbbcf202d3d846d613d9590d03dd3c493ba319965bc8749b83da622863d45bab3bda542d73ca51a6b3c4515b6bdc87c6d3dcc423fbc31eaa6bc3558073ecff2a13dfc92303dda0fe4bcd0690ebbc54d8ebc742d143bde999f3c0d3c143e74634dbd2f1a1ebd8c5b54bd77c864bd31d9933d3386e1bd133f603dd0bc833d4225c1bc5da635bd49add83dbe7f19bda6aa6ebca5ae043d3f83073dc77b06be0dcb90bcacae9cbd7f3ff5bce073a1893b9c6dbde1e26abdfef99cbd86b0083d55e8cebbf600f7bcaee24f3b33086e3c62067abd71ce1c3c0e25a6bc0d3d04bce6ad8fbd65ba84bd94f581bca0a9cf3d14f7783dc255ad3de051c0386ada8ebcab199a3c04b587bc29b333bd196f5d3b5d145cbcb2cc8fbd5b4e313a4b044bbddb54963d587cd73cdb281d3de9eb69bc185a5cbd680b983de9d9d3bb40d7a53c0ef31cbd48f180bdf819873b965991bd7a59debceb04223d6c15e2bbd0b742bbcca3c6bbd72abcbc57f28f3c85fcb7bdec8ab3bcc978b03c46ce19bd046d84bbe649e2bdf595aabc8fc145bdf3dede3c48cdae3aea6697bc95abd4bc326b233d68ea833cce0fd23d6fd969bdc893dfbd6aa389bcf7bcf73bcd0b463c71a9ea3c894acf3d724112bdef1134bd499958bd3326153d900321bd94633b3d7b27b03da1ad153d27b27d3ddaddae3da4acc53c48448f3d7e0f1bbc1fa4453b9e245b3d529dbabd32954b3dbe57543de87fafbbc1c0073cb052c83d827000be1096ffbc8e58a33d88181c3c30c2b7bdcfeb8e0908a116bb112552bcb465613cc483c63c7ed4503dcdec193c40a38d3c3fbd02bd5180f7bce714a93dc42b7c3cdd1a01bd6358103e0bb604bd329b783d466e683bc57c5f3dc758843d86ef01bd18af5f3d297ec4bd60b5913c0a62d33c22d0b4bc300b4a3d7b9e193d6c253a3d7794083c44d0c4bd3da6ecbc0cca843c7c164bbda07a393db8db3f3d1226acbb2423ee3cc766203dcf76043d8b88573db4ee303d4676ca3cb3b89d3c17920c3d7a55dc3d35e574bd8793273dc4f8d1bc27f226bd0f17013dde5fbb3ccb48bdbcd63f3b3d46fa753dbc8ccabc5fbd3c3d0e6bdc3c057f253dedaa61bd2d48f73c1a68b23c6a1d8a3bbf7e49bbf51e6c3cb86d3dbdd2f29a3dbf707ebd23a81a3d66a93fbc4d68d73c8895f53bf8b1fab900b957bc307b2abdbc557dbcb785003d0b7487bc92731c3da8b7593cea43a4b68ff4c2bc8557cebc41d1d8bb42a7d33ccfd09ebd0007a4bbfc29fa3a3e2f143ea50c4f3d9200693dcf071a3d2b455abd9ac2a93d93271f3d3cd5353c2f21b6bc770382b2809e813dcee1233da425a63d900c06bc566ba1bc12a1673c01bfabbca3cff4bc0e2d24bcd5de5f3daaddac3d82b11f3d3c126cbca7be1ebdc073d53a1368afbc1826473d429987bd37f3903a9181debdffc2403d6c68013d1eeeb13d862f283d61425fbb86e71b3d925426bd86bf5f3d6ffb7ebd3babaa3d7d14e73a3661d03d85102e3bb14593bd238b75bdbbe39ebd3f9325bb36c1cebc40cb5fbde306a63d00c3513db372a5bdc2a482bdb85af1bce9f2b7bde35fae3c4cb0dbbc3799f4bc0d3f21bda0194e3c1c7bc2bd7d177cbd39a28e3d6f7e63bdea93cd3c81c51dbc6dcda93c952103bde049e4bc0bfa44bc7ac2b3bb9cefe3bdd00be23a759c15bd');
INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\xae68faba25e648e3f11cd25dd6c603719ddde63b8950eb2995df262b50ae9ad4', '\xe28a7e3c49e138bd560d9bbc16fd063ca701f5bbaad4483d0b2646bbfc5239bcd00f833d1ffb8abcb8ee25bd70a99f3ca0b5b6bd9e855b3d2d6da03daa43423b76081e3b551f96bde57108bc7d174dbcb6bb1b3dbe284fbd77b524bd571f52bdbc773ebd5ddb95bc28a403bdc9a47e3d8954343d91ba9ebdd77e1c3ca7b315bdbce1083c36308d3bde2c013d0b82663d9904e43ce39a4ebcf679fcbb37699e3c4387af3d9e5cbcbd6e83173c5dc6943df5d2d43cbbbd99badcd6193d998c22bdcfdf483d065a603d53b87d3ca74c653dd71720bd3ded7bbd9e92863da5e3843d9f1a12bc3a40163d74e8d3bca04d37b9345025bc298ed03c7f5a0fbedb39713d5a66123d9c7a2cbd3a2c8ebd74b30d3df0f10c3c56b88ebd12b7e8bc2016103da86921bd7580ddbb0944d7bc4aa9473cd4e518bdb21a41bd0182bf3cd2918dba1d282c3d9fc678bdc80180bd777f883cbb571f3b7df51c3dfb5f953d71008f3dcfca3c3d385f833c933e04bbb7d99dbc79fdadbca6ac8e3dc2082cbcd65b50bd1b3fa9bcd370563df5fbe63ca8ce3d3e137b83bc0480013d57772f3c0e2c2b3d05be163c359fb3bca1b061bc29298a3d64ee38bdf17ac3bc7628603be6441fbd5958773d720339bdad9d073d45f08d3bc0c872bdebb861bb85a2b83dedf87d3d02582d3df9ee903d5d4e3ebc2b86e1bd25048dbd6b9549bb5d5b7f3dcd515089fa5be6bc9e4d91bda7decfbca8c4913b2e70493dd1738b3c23128abd8e5593bb24ea263cbdc8983cc90110bc9984ccbc3a8693bdef0bc5bdec36873defb19b3d7f07533d3180cb3dffb25ebb0246c9bc795e87bcdc47a6bdbfca09bd12a03abc1b8f42bb693650bd8b0302bd4483babd2ec1673df04f083cd80a413dd09696bcccb8adbde26e803d03cbb13d872d293de945523d7c798dbceadf7f3cbe2a52bdfff264bdf16e75bc4dc11abd821b7cbcde5988bc4cb6febbdc08d8bc8a865ebc584293bc2ad9a03c51d1cdbc74cd8b3c22bbdbbc7bdf2dbc8c4964bd9a78c83bfea8573de16393bd657f26bd0ac3783d8c80623d9f73983deeead1bc49bcc6bdf216a2bd3c1faa3cec7a963db0a72abbe7d18c3daa28ad3d728f8cbd4d3645bd2b22a93c893530bd21ea143d6a14213db1cc003ec6fb553d84d9483d4baba53b3984ed3df71e88bde2ef3d3d4b081d3dabaa37bddf74613dcd2ba33c9609abbc4546c2bbf8ea0f3d8929aabd217a26bd7ee7c03df2b1053d5ee8c5bd233a6009a6a4083cc23026bdfcfb76bc2e986d3c74a5e83ce28196bc8c9c76bd5c64c63d250ed03d5b9ea93d36dd4b3d7c2e0d3cc9181e3ed62704bd92eec4bc418855bd131d1a3e7d84ff3c8a20c7bca15bd33ca6a2053d02bb72bd48907abb5c59c6bd63a4a63d2a2d6a3d5120243d14d91abd0467d0bdacebe0bce3db1ebd68e44fbcd6cb8a3c1b31413dc24f2dbd402de53dd9fcf63c67181abb7278fc3cba122f3d76e0a03df0685c3c02e42fbd029f1b3d78e2e0bc2d2bc13de0748bbd1b3bbb39db805bbdea3cbaba474e8cbdbfa3c33b90a448bce8fe98bd25d5aebcd0d9c63c8d0f8f3c049e75bd2880923c4aa10cbc96ae203c38f0df3b745ab5bd5a8bd1bc5b2e0f3c859c31bdbd15feb94e3984bd5f918fbd2d4d04bd6c323cbc7ff5f63987a4aabdaaaaa5bde509d9bd0882913d4cd4a2bc2c9e9dbb16d5ebbccbe125bb5e8770bd00492bbc09f933bdcc88c63cb39eaebc88308d3d022d043e99aeccbb152b223ccfa5123d400fc8bcbc88b03d9ad32f3df9e3da3d5903cabcd8f142b295143abc5cea6bbcc8a9ec3c6dd4c1bc45fcf83c66f7bdbcc528893bdf090ebb232a903da7ae303d99acea3d0862323dccc4a7bca4c15e3cbd0ba73b9b5e5f3dbbf8a2bc20d9babc4d4f68bde5e311bd70f9cebb871cf63c20a3033ef5c035bbc49cbcbd5707473ce3a3dfbc17d1fd3ced0f283d93092d3db7ff573bcc45903db3a38dbc174efabc6deae1bd3f3f173def153cbdefe3763d6bbb94bda639223dee88053d91aaebbd6038e3bc51c4ca3a29a598bd0028403c0a9c003b24b9333d625432bd4ac652bd6537d8bce30ed33b79ebc5baf8818fbd64ae663dc719b13d9cb8573cab8f14bd39702cbdb47b023be34d43bdffd3273dca477a3b6acdcb3c');
INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\x0a3918ef175568ae2b5874b4b65f0ab76af0575cb48a2d05601a9031c55b453b', '\xe18987babee881bcc94fcfbaeefcf03c8a57a23b002bb43b7d027ebdda8fad3ccc46803cc610213dcb3d0f3cdc2ee8bc619316bdb19b033d41edb13dfdf7e73c1bc2f63d57840dbe24148dbc6421903c8e74053d029943bcc7f2a9bd76abaa3c4ca0373dcb22dbbcef27043d53649b3b644a603d34df8a3c093f81bb73f2b6bcb86c86bdd4678a3bd82c38bab3d4b13c9770963d991f0dbdf4b53d3dd030e33d32e6b93b2f25ac3c829558bd2779be3d44573e3d46afeb3c40f6833ae86da23d0edf853d9118073cb58f5cbc1b4a093dc9c2e9bcba5c2abde44d673c86dbec3d1c9343bd267d84bddb33ec3ce457863d0dca97bdf7799cbd0dfba8bcfb2996bcdf04953b2019a8bcfa2e833b100f14bdf4408a3d4630933c0995b2bc66116d3d0b2c9abc381aa33c9a0de3bc680701bce642413d290f043dd83fcf3d1faed0bdb92b1cbd5216243d19534cbd403d0dbdb2be33bd85d4933ce5f9933d4f7a533e7d8a923bbe8b76bc4e3ad63da33e263d8ddda9bd292f7a3d39fd58bd8c6f7ebb867f28bcc89a72bd7efd8a3cc2898c3da3e25f3d967b27bba66d20bdab2b3f3db4c7e9bbc12853bd6b4992bc36f2be3c19954cbded22d9bb8d67cabcd62e2fbc1190843d6a0b76bd92bd39bd8de27f3d985b403dc38caa3b76f3853df071a4bd6a90bebbb0ac293db234323dcfe982bdb80588bdc69126bdd77f093ca809b1893b9836bdea9d83bd09b127bc02ebd8bb2b52ddbc9a7bc2bdb832a23d0b06c2bd3dfb053b39cf22bdf7d3e7bb702e01be12bb5cbdc776cebdec58cbbd806f843c8fef9d3d99a9c2bd4a22193d21f8163dbd094cbd6d4861bed2fa8cbd3f0925bc388f6b3b91f991bcb366cdbcbfa3d7bc3fcf273df0b3273d8982af3b6fd9e63c2f9f81bd025d833c35224fbc346686bc2a43e83bdc42e8bc02671a3d0e6db9bd78c8de3c0359813c17410abdeffdb0bbb94eb03da891313d1bf96abb9c2e06bd2f0b713c50e3f6bca49a81bdb3584e3d91b09e3cebef6cbd8257f93b9ebec33c72176c3ca9a29bbc024a6dbd4afeadba9030ca3cdfe862b91d41f33c79b686bdd997fdbc44639fbd70e1593cfb88383c3ebe633c34bb93bdfc4e8f3d49b20b3ddee683bd00f59bbdcec6333c007f153dbb47fb3dfa5081bb792d3f3da4947b3c1c30d33c162c6a3deb3c80bd2855423db5e3713c1cf48b3a5d85a03ce8c1113d15dc0e3ddc7ce5bc1083a5bd625150bc283fa43df7184c3d1f422dbd720f1c09f8f6cb3d88930cbbd1518a3cb68e3fbca4fbfb3c77b48339d4ae203df09bb53d9bd1bf3b87953e3d13e038bc4704d43b7fa3033e61e5afbd24f33f3dc640e33c8defc73d555c3c3c9d95b53dda3e403d2b5fedbb77db063b9e4d78bd08ec25bdfb9524bbfd9b93bcfd73af3de119093c0fa373bd0f951abc3fe229bc357b73bdac02513dcd32623d4557d93b619eb43c024c84bcd974a33c3210473d4ffe443de8c340bd4c202dbd47a2b3bc0b5f3ebc0f62a6bdff24c13b6ef4e73d99577b3c1d448bbb6b74e33dfc6719bbc484193d435df03cc348e8bc33f2c93c2ef893bd219c413d3af389bdcdc4ac3cc98fa83da51388bdfa2c4bbc5a05cbbc07ae08bd5f9f963a7d5a76bd5e3916bd7931653c348fae3c1a5d92bc1748b8bb055c6f3b02136abd7abd09bc39e2eabcea739dbd5faf3a3d7d24933c0e0ae4bbe9c815bd725a85bdcd8baf3dc16aa4bc7248c53c0f3cb93a3e6150bd532dc63d3e3e26bda982513d5b1552bda518393d6668533daeffa83cfd22f7bb811427bd5e5a80b22c1c4f3dfe13acbcbdac023de71f513c228dab3d3f421bbc759e54bdd3c6a5bd8b83923bc12fd1bcf207b23dcd2c77bc9fb75a3de42c41bd7a21cb3c8e86043db70876bbb6e450bd8fd4ec3cc98a11be430011bd15719abceb87c73d068272bd95af693d9d9f603cd0ac78bcc005163da2ed04bdd21b013dbda9f13c55efaf3d28d651bde06c6dbdd67132bc431cf3bc1b28d3bd017709bd07bf56bd52eaafbc5488efbcfe19e2bcac2a06bc55d5edbcccaca3bd92fe2f3d42293dbdcf6372bdd08497bca548603c7a7d3ebd9c8f6bbd2185183df921debcddc97c3d7775ab3b887c4b3caaeb63bdc827833da3f7443dad17073c1e43df3b64774e3cfab427bd');
INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\xde021ac1a7dff6f2d67012d3bc606f585abb5c4be045d132900c85fa9abe5633', '\x9e58dd3dcca169bcef7ade3c82eddfbc371a7d3dda54be3cf439ca3ca0f1f93ba2c7333dc9cc623d6bc09abc6db50d3db4d672bb2e5c053d3a97d03deb02223df52a353dd7dca13d28c3653c220c62bd3b18463d42c97cbb4fd770bc47830abd6502efbded0d6b3d574490bd5009843ded3e4ebc893da6bcccb2b8bc9a590ebc1f7998bc9e4d093cf314213cb718693cf8f461bd0fb0aabd0005bb3d23a54e3d9a73aebbb8440cbd2a61ea3cbd9386bc7937873c063e333d23e6863c65529a3c9741f63d36fa87bd8ad9fb3dde4be83c614d683d5eb2bbbc8d2c0bbd109969bd7afca1bd3815abbbbdd1353d1c9adabcb646f13dade591bd92a41abd88f13b3c4acee2bca43fc0bd352290bdf1f0993d02ff683d631880bd06832e3c6f8e04bc6bd431bd80048fbd806c913c0ff5053d65ee843a12c83d3d578b573c8989fabdbbad81bd127258bce7894f3d6570153c1d755f3dd7826dbc78e7393d7a8dff3d4aabb53dd85e0e3da7a4c2bde33aaa3c7c126ebdeab8ae3cadb4b6bdb355573c97359dbb3352a8bdcae836bd7ce1ed3d43ed373d435d133dc07c253af9bf063cfafd8e3da3ade0bb954a68bc8536773d35a4983cc0424c3d3e56a43b9248edbc005b713d7a9e253dac2956bda5f6d8bb8f6b8fb869b338bdf489503d466a54bd54236cbd3c6eb9bc3fa9a33bdd5b723ccab5c0bc187ce7bb2e2b0ebb1290018a3c01d4bc24bc0bbd369a2fbca3909abdb625db3da3000e3d40a2b4ba692eb73b356a08bda6ebf53c4b129d3d260bdcbc4819fb3c5c6787bd9ebf933d0c539abca00a103d78a22abdb6a62abb1ae385bc1e0439bde04412bdbc1296bccdf3173dccab7bbbe2a24cbb6034733c333912bc5ea49a3d61b43f3d2a7807bd007c633c8ac3b2bbba62013dd839753ddce381bd2fb2d8bcc4690f3a8923c03bc68a83bd646af43bf24897bd911a84bd69c607bd18a81c3d6ffe4e3d21a3b53d15efbc3b265f52bd9500d0bb88e03c3a86bcb73c26f9eebd443114bd54ca2fbd6fb8103b778313bd66fc0f3c6210033beb25a93c9b8d083d37923b3e42d3b6bccca144bdc2aa54bc90edd2bd23603e3c4756023df39c2fbc02e3933cdd89ed3d3d09b8bca69fcf3c4022a43d8cac23bdae5619bbe0d96fbdfa3d993d7b4d95bde0096d3dbf161cbb486149bc8a7092bd7e94543d4805a73a5f6eb3bd4ec0a93c3d4373bc5fd42ebd7a92fabcf2eaf1bd0202b7bc771fb93c6c3906bc86af69bd795a54099378e03be70aaabd8d8a693d4b0a94bd030f70bd5636823d92d6363ce74faebda4138fbd664ebd3bd3b239be3ea04f3dc99a8b3de715a73dab18803b86dc57bd5dc6023cd310363dd2c8c5bddf96d73d81c82cbda580ac3cb556393c9811f53d38b7cfbc599fb33cd3de9a3c10a3273dca24f5bdea21103d9f8ab8bd44cb99bc6e128cbcd05b34bd19eacebc6b2265bcf59c4cbcd7695bbd9757d0bc87e10abdfe4d643ddef00cbda2548d3d34c13c3d6faf093d44a7943c731b16bd8c15653d3bae63bdae849f3cf85cc3bc500170bc0f1050bd3dc7a83cfacc183ddd3339bac7e0e43c42ea083dac2e27bdf4a191bcf634a4bc7caa7cbc9ab6c3bdc8ac023e1401c23c4d6731bd73437ebc12b3643c9748e4bc281280baa77280bdc271b43dd9bd9b3bd6e1d03b630168bda7a27b3d07e92b3e77e8853c5624d33cba3be9bdaabcc63c9e06103d5b70183c90526bbdcc7d8c3da6e484bc6b12ebbc1e1321bd406fbdbc32e79e3c7edf6b3c3155d73d6f4b80bdcfa1113d400c2bbd41ae6fb2938e7f3b6ea9643df6f7073d15542fbdddf1e1ba48bcf3bcb37a8d3c668999bb9dd5a73c19fc33bc39ffa93c3d8a24bdb918d93cc6b3aa3c727a3fbc2996343c7248433d1ee351bdb09ad5bb3214483d27807bbd593206bdf97e4b3c5b3d303d83ea343cee3cacbc9bef8c3c48222ebdcd23993c81babdba1b3c3c3d3357d83cdd6fc73c50c8e3bc1026233d473824bdc4c3a0bd559e0cbbd0da263cde917cbd2aae2ebdb571543d85e6c5bc8a1a0bbcc43a8bbd8f5c9c3d82aa4abc61f816ba355d79bcae57f3bbda209dbd861695bd1659873ca66dacbbaac2943d31536a3de28c5fbde17f68bdb1d157bd6b4c313d3f8aa6bb09fedf3cb7d680bd7f8957bc');
INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\x2946346d933f614a6a569d4de25978a3a9cfa0c8e1d4c0698c8228cd8dd60b59', '\xcc2f833d4aa776bc874fbb3c9adc04bccc9a92bc5de9993da867153c5b13e2bc4555843d90a6223c4889e83c7654b33bc3a3b3bc9781943d51d6a33dc25913bd9976c6bc322f2f3d3233d73cf21a60bd61c5b7bc5e7801b9ceaecebbb0cc97bccd55c1bd6ad3533cafab8abdcd7d763dc22605bd99670b3d8a97eabaa5b3a8bc40a80c3df8d7b3bb4dfa773d93fd193d99b601bcd588bbbc66a80b3dc2d20c3d12e751bd9b742bbd2c9f903b6ea2f5bbe38b093d799f9dbb4ba07f3bc6a296bbcce18d3d74b713be6640ba3d805fed3c9a3cfb3dc7c934bd094c0dbde73a0fbdab513abd0184e83c2e37183d3a50a43b64d9d73df92a80bdc3fb83bcea67923cc5c015bd58ec2bbd39e36dbd4d374c3cc2d2e53da313a1bc86fe143c6fd28abce46a243d883f37bd79dad1bc96659b3db026753c716a503d684f373d48dc8fbda83c2abd21d2d2bcf2e7883d462687bb012f9d3c1db8e9bc0a81013dce448f3d228d42bc5e6e193d3479a8bd33f3953c1fdfdcbcdc4110bd886b7dbdb1fea4bcf5a1c03c606da1bd623d1bbd2c736e3d4ab47b3d1803783da4b45d3d29fdadbccef3cf3c128d003d69b1173ba9df623d1dc4a53bc954073c0a04873c6199e0bcd3d5aa3d84c361bc235e61bd20e2e33c20ab183d462973bdd6523b3d6d5b4b3db64dafbc40e17cbc437b333d0fe91d3cb32daf3cc9b889bc56f90e3dae8d038a30e4f0bc35f268bdcd33be3b51f185bd952bac3d69f3103db9056abd1f904f3d0fe559bb85e7aebcc9f12c3d81368bbc2e3d843d75f797bd97bc983d50dbb53c127d86bd13d07cbdd5d3d9bc0f7087bd661b31bd8ba68a3b5cf48fbcef1e893c62be473d2a5ae83c26d7053cd0c461bcde91f03d5ffe193d295ab3bd98c2713d507407bdca36af3cebcf113d8cae59bd162bd6bce62ce33c64969fbcdd85d8bc775bc63a479c2fbd524bbbbd4c9f86bc0cc33d3c448329bbfba3b23d8f8328bd1e078bbd84fae43adbe1adbbfe3f0cbd616dd7bd627991bd91c76bbd126a4e3da488053c5f4b353d15255d3c56f9203cf2cd1b3c5d3d1a3e5e3c02bdceb7ffbc01ded7bcdb1d42bdca282a3ccec2a43c87b27a3d7e5b953d590ab73df1a6e03c6ab8573c6cedb73c8689c2bc0bf183bb816981bdf817633d3ca4e7bd6bb3e33b43f6ea3c960500bd1e73663c24c8dbbb1db5543df72f6dbd30df5fbcb20c7dbcc23671bc9813d2bb7ef3ebbd5fc993bc3a720d3d947df4bca3a6e7bcb56437097fd182bcaab59cbd2d014e3de854adbdd5ed8b3801017c3d4e99ed3b03e6bdbdf23ae0bdb9a5143d729319be66c4823cb69af83d422f743d2b6b373ddcbfacbcf01f913d4e2fe739f728cdbd2d73893dfc3e4fbd9500debacaa4423d59ed8c3d4e64a8bce52fa53cc32388bcb65a6d3cb31bc6bd50ce633cf88467bd01fad2bcbab147bdeaf4aebd21eb08bd718f3dbdef6ecd3b17c23cbd956faebdd1d6303dabf6503cb177dabdcbc81d3d6943be3d12a3643de8fbe23c7927efbc70629c3cf9574ebcbecca23b59e610bda33539bd2560aabddf80f13c99ca3b3d3720043d9b207d3c1b682c3dec3853bd594dac3ceba7313d7b6d86bc1cec7bbddf83603d8c56283daa27c6bded4595bdd37ea13ba7f73dbcebd7aabc0fd470bc5e6d153da97c5abdc3d2c83b23fecebdf54e9e3d4f46223e441648bd86884c3c031d06bea8f6d13c1d492c3d7d74ab3d33403bbcf771243dbf463abc176774bd1bbdefbb0f6c85bc5be48c3da8860c3d0ab7e13db48286bd090d283dfe259abd8e356cb25b33923d67678c3d6b2a853d63a9a1bd147ec0bce79383bdb2143e3d05240c3dc3110cbdc928743d6d02113d7998233d7e279abb6f61223d42f6bfbcb80410bd18e4843d9af74bbced3fe7bcea527f3df76bfdbc81e8eebb7d3b23bdffa71d3d7a941f3d009292bd11702c3a6ec946bd4383223dd787a9bd5c7b363dedbc823cff8b913df20826bd6c57a63ddb3fcfbd0b6dfebc9273573d13073dbd7b40b3bd8158d63c7c9166bc0c586cbd7b70b73cbf3e6abda875fb3df06e003df1a820bd2b7731bba4c88abd9c27bebded8753bde800b1bba7d4203cf75f0a3d9ea861bc922077bd6bd208bd211a5fbcb240fabcc5d7e6bc053ba83c14c0f5b84c20b33c');
INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\x3c0108a2d7b50225ff10536f41d453d48d5ef53b7a1e4ed6e2df47ea1b7ea6cd', '\x61a1a93d9393703d3b8bbbbc9b86d63c2e09923d30d8143de4cfba3cd527833c4a99ab3d999695bcf4b1483dfff7cc3bdc74f93aea855abc305cd0bc49e2463945b1ef3b2ff9c0bc0f96e6bce697c9bc8986ba3bdd1796bb0f96cf3ba258703cbd779b3bb4d1683d60d24c3d8d8f653d094fc2bab23518bd490a8a3c35a48abc8d17acbae0ba12bdc858ef3b1f5a65bdfe0187bd15099ebdbf1b2e3d665880bd71a7603cff39b7bc25d8ddba8dc748bdc9c91c3c8026253d25304a3b4b784f3c14a41a3e19af0dbdba9a2f3d4ca7a53dc3dc8fbd2df7d33d510dc9bd66db43bcf43c953dfb7adbbc6ff08fbc88104b3d515fd63d8ac86c3b3bba9b3b1bb9943b380473bdc4946cbdeb925f3c852e503d0b85483dd0f6373d17f400bdd6e9073bf2e5efbc378156bd42b45a3dafc049bd9332863dce854cbd0a1c043d5997abbc4c55323c066e5b3dd7e9943b63452c3c32a0d4bb1dc7e73bfea84f3c91574b3d5ba9913ddb90813cbb87acbdd36affbbc4f8d7bc631639bd7cb75abd8b57debc80b1fdba44928a3ae183403d2ebb9a3dfda49d3dd54df9bc833449bcb82e003d84ee26bccc93a73cd99701bddc0e003d3187213cc53209bd0df6653c6a5cd73cad5aadbc043a173d23adf6bb27101f3d0b9a533cc196ce3d4ff8303dac87003d05c3a6bd40719cbd9a66ca3c747d4d3dc72603ba179147bcecad0abc18a4f789836defbc4f009cbd3f6c84bc83743b3d8986b03daad3e53c5a4981bc7a51c03de00aa13c351eb93c25ef5a3d1a0da9bd537d25bdd22c81bd76df533dd141ff3c68ce8a3c1ace79bdbb0341bdb1e1f8bdd805363add739a3ce024343b0021a83dd8cc413d5f577b3d34d586bd857003bd772838bd9b0a083d5c6cfebbfee48e3d3d8f60bb82663f3ba079613cab3a7f3cdc32e9bdc432943cae152cbd16f022bd701d943afade16bdc4467dbde652903c4c7ca93db7b98cbdf058a43d7e7ebdbb961d033df5c94abb91cf0abd3a00c8bd51a4d03ccd828f3c32e19bbd5c0a7ebb3d5ca5bc4ad4ccbcfcefb2bc1212b9bd09ccc3bc8597863d85e6793cbaf93abb02ae01bc487996bddf3ea6bdcb5ca2bce5f40d3b4b12263d435ff93c2eb3363dcbfbd23c53f6de3c671577bc192b8b3cc3be84bdf962f03ca464d8bd97fa2fbdee8d1b3db642a03da56dc5bdb0fa903d8de0143e078800bdacd70dbd6481ebbdb163863d6fc03c3d59f7d5bd86c7703cc7d3493b045ea3bd50a3bebcc6325209af7ce43c0e1171bdc66afc3ca0cc65bdfba81fbd0aeaee3cad0e67bc0c2b3b3d081e38bdf91ffa3de3b1e4bdb875913b2f7b763dd8cbcb3c76409d3de533323c4b42bd3d318363bdca1b0dbe8919a03baf1145bd7d0babbcad16853d289d453a154b34bd7a057bbd1bb1313b4c05043d54bd56bdd3bd50bdd938b3bddd7d93bd8a2dcf3c2a4a0fbd23c62ebdade7a9bce9fb74bdbe2041bc70576ebd8f911a3deb8c5ebd874d4dbd3ef48e3da4e9963dae1d17bcf0a690ba9b6fc6bc1209863c5183cd3cd07a9f3d9f74583dee26e7bcfc2527bd495bdc3cc25b82bbb85e283dfade463dbd8d8a3dd8803ebd63c31cbc851cbb3d75c2df3c3d8a39bd6176e5384c248fbd2a1009be0a8cc1bc3412833d13f91fbdc00b6bbd9f9361bd9006a53d03f00cbd232e93bc41a65bbdb8a1013deeb87a3d17b683bda4ff093dd3019bbdba843d3dda27f9bc24f681bc16375fbb3ea9363b2b19a4bd036c923cc90768bd6124d53c2116e6bcf3a8543d81e00c3e404a0cbde9ae1dbd6658c0bd78ef7ab259837b3cea5aab3c3c5fbf3d2f933cbde64dd6bc7090503cd439593da097a23d867002bdccec843bf888973d90f5f1bc68fb0a3dd83f42bb1aed7abd6e4f2a3d07b07f3d568c9abdbf2f02bc1271043df63cbabdf4f59e3a92d8713c9b43943da528f93cf3264ebc13b7333d8be0523d019f203d173617bcee875fbb01515d3dbb1d0d3d5e8aef3cce2856bdff3fa93c56c5b9bbae1c8d3d6f8ac4bcdf1a16bcc3cf893d75320d3d313830bd36b064bcb51d59bda6b5c2b9efee6e3dc71e6fbcf22d90bc63996b3d8b15d6bda2fac6bd650bb4bde052b83d16f29c3d600502bd623a4ebd893687bde21319bdca81e53c40ad5fbd67e2dd3de42056bdc5161639');
INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\x710a400e0eb95d400fbd6a38b2ebc196b439717977fbd1c809bbae996c052923', '\x2f2f073d6b753a3d76b9083dd2525fbdc7058a3d0f17d83d90f2a33d0b77fb3b0468d53d5f34ea3c903e8a3cf8bd883d0714d7baf85f83bcab3b903db70192bdfb98cc3c4b32943cc8f0b6bcf03a01bd89eb83bcdcfd44bdb76042bb58d300bda1c30dbda2ee8f3b8dd9ad3cf80be13c573b9e3daac4b13cd07ccdbcf974b93c1534173d0ca29cbc0f06153d9a0daebcb038f739a6cfc83ab6d881bcc2555d3d2ba32cbd34bba3bd84c639bda5bbaa3ce5684f3de719b43cd2e18f3dc7738e3b39bf283db3db3fbdaf5af83d15c1ee3dda58933dedf6bdbcdee932bdae2a6ebde15be0bbe13f6f3c713e40bca4b3b93c4167f23ca0c494bd84f08dbd4fcc953c65764b3c392f9dbcf0b38abd582bda3c242a533daf25b7bcd64d39bd1e79693d7748883ccd022cbd67c7733de719403dd297ab3b7f92ac3da59f093ab2b2b1bd594045bd2c1a71bdd7e0903c10a7babb6518133cbc86893cf4fba4bc9ac3c23d8e3c463d35ad28bcc55492bd4956383d9e8a28bd141c56bd67e3a7bd9048c0bc95d386bc8b6eadbd7bc57bbd7f19933d8d675b3d4f21853d2054e53ca6f5543c9f98ad3c13d6303d451c7f3c03c2f93cb2049abad297753dcf40763d9c2ccdbc0fa8e33dd0ff4abbbdcfc0bd7f09b1bb7d34bfbddb9e7dbd8564613dd0a5fb3c58a8e3bcbdb066bc140b563dbb77a23c39636dbd8076d5bd857fe5bb444eec89561d11bd82ab283b9b5aca3c92420cbe15e4423d0426de3cea62eabcab7e8e3b8f2129bd9ee6c33c8b86243d90b969bcd4e7ad3d3fc994bd514f8d3d5d203f3d4b19d9bc65bb703ca5258d3d57084c3be804cbbb2998543c0c3f8fbbc134543c35622b3c27949cbd71c514bdbe520fbd7aa30d3e0f99473c051db0bd26e2c53dc9a5483cbf43083d4b69673decf04fbcacdc99bd8058d13c8762133b3c039dbd02e9853c203318be8febecbcd4d181bd1183c8ba4a4f3cbc816ba83d4fead6bdce6e16be7c87acbc8fc90bbcb0f6fe3cd9862cbe7d3ccd3c3904b1bd543ce23b9fccfd393d2ca63d9d05923c07393a3b234ba4bdc088253e88c2093c6e03edbc262687bd08a4e2bd4ccb2cbc0d10ab39769c043c643cac3d4bccf93d3f0c533d4805f83c11a6cd3de2aa21bd6693853d48e8a1bca47d033dbd2014bd0d81e43c21ce0abc5170d4bc669d623d72557fbc2b7442bca81600bd2a692c3d5ef81d3defe985bc914339bcc4e92abddc3c963a046e73bdae6cfebb1681bdbb9e4c7509dab530bd844627bd8eb3a73ca58ca7bd44992cbd0b463e3d96479e3ab1a8c3bc2d7d57bd92d1c9bc7fc9f3bdbfada93cb6334d3c2de8713d9fb3113d2a31a5bdb52b18bcbb05933cdd6366bdb7350f3d54f346bdeb60933d08c75b3d28e6643ddcc68dbd348e0bbcd56a703cfddd663d2146a6bdcb0d7c3ddee128bd6b331ebd52c2c6bdcf29d6bc158d11bd7069cdbd08bd063b5320093bd7d4bdbb19af1b3d2c8003bdb27490bc1c68743d065e563d6d48b83c6bcac63bb138dbbc68e008bd261c193d52b33bbc35e9c5bc4551eabc2e861b3c1860a23c3127153da4b2d03c84262c3db5fd63bae211b9bc344b23bcef84433d7efad2bb6ed798bdd49d493c5eb7823d09692bbd10c79fbbc60602bdff6d113c38d7ee3a3498da3b1d808a3d0c4a46bd2ab0823c4cad01bd1a53083ed695053eac011f3d2e0222b85bfde3bd9f1583bc96ec9d3c27914fbc2793643a73d2f53b928aa9bde17fcbbc645e93bd62b454bd9b389e3a15ec0e3c3c6ab43d3ef017bd7f41ad3d953f59bdbf594eb24edac73ccb62e03c62b6413dbf68d7bb29a9b0bc8e4e4fbbd1a7c83b6b678bbba52f183b7c12863d9808c43c375491bd1f5745bd3b30aa3dc7c930bd4d48033d22f2b13ddf13a2bdbda69bbcff034bba53fc793ca195be3c1e5781bdd6c0803d2052143cbf4a87bd1705a63ddc2a35bd93cc8a3c69df9abd4e879fbb104e8ebb1174093d847acdbc8a74833d275a33bd56247bbd5efeba3c9cc9353df5b6eb3cc7dabb3cc88ca23d72d1c1bcc40e4dbdb18edfbcbf90713ddd610cbde34919bd64152b3ce19fddbc435902bd4eaee2bc70f1153df9a4e63bf6f6723d86aa1f3d7c6711ba56fcadbb932f603d5dfd1eba2883a4bc98a2483ce58f24bb0cdc0c3c');
INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\x5a32aba96fb06133fc1295542a86d9be965b5101c17725a5d18d42c87f182f41', '\xb52d8e3d11ad8d3c74c81ebb3e51d7bc58be2c3d862a1ebcf95108bc7ebd033d9cd08d3d14b4923df6e96c3c6c74503d280d963dac1fa6bc5515903cb9fe12bd11d010bd6ba876bd73a348bc167b093d4f0d543cb9030bbc40d9893dc92eb8bdcc0f9cbd987f913d0fe0aebb5fd5503d36ec06bdb64644bd4728943c64dfaabc69b12abd59d505bc85ba8c3d2a70a3bb10280cbd4d3f5d3d6b98053d4413743c090b6dbd32cb5fbd5493af3c340afd3a05b0abbc4ef2fdbbe963df3c9b915ebd27e79f3dbd5b37bd32dea03d79d3883d4b2c783cbf44fb3c18e344bddb5447bd2e1dcbbd8aa0d63db590acbbbb1997bd80beff3d9cb3a13d4b2562bccf0c073bb20762bce98aa0bd8c3fe0bc2bbdee3de009c7bc85e6aa3cffdd35bc8c8fce3cc039c0bd9bb6903d3a44103d927be73b92e28c3dff972abc34a0463df94d823d479563bd97fa043dba05adbdcbd5883d43cf9cbdd5b94c3c0a7d923ba1aeb63bd998c7bd97083cbcf5c4eeb9399f97bd90b203bc2efb0ebcf77fc7bc0feff53cd696b3b9cd4e86bc8a437c3c697aa73ddbbb203d5ea8c13c42372d3d05ef2abc89e4a1bdff83353daf9f2e3d641a11bca1b90a3d49666ebd566349bcf6ec03bdcbc5c1bc65865e3db00283bca2c58ebd24cda8bcd3600bbd57c79d3dbb101abcb19d963c3ed1113b7d3f39bbc9185f3d3a13043d5d41acbb30d0313d4cadb78998d403beaaafe03bd6d2933cc28ef33a4d10803d13b49b3ccb1349bcc8d6c43d520a203ddd0d993c94804abd29297e3c239d423dc12225bd04676a3ddc2c683db151473d82d09abbd6f745bdf063e8bd0e2ebabd534e3d3dea67e73ce7e48cbb828ce23c7f9399bdc06a89bc5d6d03bea1a55ebb2206873ca15422be4de7343de837fa3ca9922b3d059cd5bc8f30523d654cf4bd905dc4bb1d81b6bd227e99bd3a48cc3c4f790dba193cf0bca9f88a3df6fa30bdf4ef453dd751683d23b05fbd6da554bdfaa0053d2b6e43bc8a9aeb3c9949a2bd00266fbdcb048dbda729603c59c1473dcbf1bebcf0431f3d6813143c5bab12bd0326d03c4e90a73db330f1bc8219b03c7a62a7bd556acc3c76e20bbc40de423dce152c3c71f6b2bd6f09a5bca48b6dbb481497bc35061d3afd6f573c31be10bd5d0b0abdaee6f4bc30bd2ebd635ac0bcdc7ba8bd1dd873bc6ea105bc1cf7c23d5e2ec5bc33dae0ba1876d2bcbb4f8ebc509e32bbf5a9c6bc830ac8bcd07ad8ba9ed84dbd24887dbd49cf0f098cde8a3c2a20ad3b7113d9bcb8c407ba7c1a593dec18c03dc2e01b3c4f2c46bd2df1b7bde44ae53c142453bd43e56dbdef5edf3d195f8b3ca4d0113dc9136ebafab8a43df07514bd2f89c1bcb81e9c3da608f23cdd29d23c59fdb73c2c04c43c3dc593bac81affbbada71cbd7a4b8abb70449cbde8aaae3d27f62ebd4c2863bd5802dcbc78b1323d6a74f63ace088cbd34b4893dd1624b3d52f187bdd198353cd305803cf7d676bdc5d1dcbc6a32e93dc786f33c7ebf48bdf15821bd822a67bd38df853ded819fbc001ba83cbfaccbbc1bedcb3c2516233dec2e8c3d611d333d61509eb9da9e8a3d3ec7b13dff60e43be920f1bc65057dbcac115cbc5030dd3b9b26fabc36ccc6bd2bb34abd803e753d3ff7aebdb1e2fbbcd41a683dcc7281bb863db4bcfc0b203d588d57bd91e489bad3b4673e4f15a8bd75ab9b3d0f9319bc1ebd87bde1c3d2bb53617a3aa5af5a3c2afc013d7969933d676a1a3b6f55ec3b76c251bd618827bb6718a83dfeb6513d210582bcf60ac73c142600bd72bb67b219b703bc3218cd3b751a073d93cc5b3dfa7432bd8be575bd8dcca63d4c208e3de38c8dbd7379a03d75c6bf3dd3edc43bf80c513c9c56033c870770bde8a0093de458b3bd86fa5e3d66a068bd8f2e5c3d9a86dfbc846e17bb34005bbd6c1f383c68f0c73d33f246bda861743df71fabbc0001663dea82edbd657f0bbcf433b53c42a0513df1744fbd5d4c393d265696bd057789bc59fd8f3d64cf763ae895033cf98637bdf5d5cb3c62e814bcd1d543bde48ad5bb8ba2153db106c6bcb37716bdd09234bd2e0529bd14406c3b9719f5bc067a463cbaca6a3d0f15213db8a4d03c8396f7bdff01113d8ce665bdcd7bcfbce2e8a1bb3373d23dfec386bd08589ebc');
INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\x7370fcc8dd24b2fb8269d3712909b48e156a9c79788a6c9d15a92ea96317fb85', '\x04e74fbcfa87cfbc50e7a23c0a6c96bb520b2d3ccfff99bdc9135d3d0201a93d54c326bbe7ab3e3d9fb0d13cda1797bdf382773c2021c83b73a6f1bc211b373cd0a4f4bcf3890fbc16f122bd80e81ebde15ae5bcb123c63df14603bd7d74fe3cdced8abc69620dbd294338bdee70f53ce1e687bd2042a93a63712abd7823be3c692dfe3c7c950d3dda2aa5bd6aa0a33c705c2d3d03d6ff3c5ca656bbb164263d66b65b3d5e718ebc9af05bbc4effb93c48a6b43d90f6a0bd21da03bdb7c14b3d04d9d63c407a8c3cca9d16bd870f70bc4c441abd250ff9bc61e6b0bc3b6cbdbce30b5abdc1953b3da2c2213c25bb1c3c37bfa63dd88e5dbd66ae023d5f0895bc612fdd3d7c77a1bdbf6ca0bd9ed6b6bca0cfac3bb0c520ba6e308c3db3d9c03c9a0dbdbc31602e3ecc9f13bc1d6bc1bc279c6e3df3dea13dd10ca23c100d84bb33dbcabd34c7dfbd67f5a6bda436da3c132a3f3de566a4bc9eb78b3de0126f3c1252d7bd827ed4bc875a243dd4223ebc3985e2bb0a5a923cc8bd863dbc8234bd1062813949917cbc3de699bd436e3d3ee4d75f3cbda8a43d2961b03d88c8803b60b6bd3cb278203d258021bd3c219d3c021b86bce6b518ba6a13783d4a234a3c7345d4bbbf4150bb7335303d0e2d15bdc655953d9e18a7bc2769a03cddf789bdb85163bbcbe1823dc5bf38bdc483893d8a8859bd7252eb3cb9c5c63cc99b9c89aaebfe3c23f5b6bdb453163d2e4ce63d5d9c3a3c89ab083d2842d4bcd4e1823c516d40bd01e10f3d7d24ce3b06c045bd67c56ebd93af67bc329ccf3d5d26e13dcce586bc87cb1d3d3a8eab3d6ca37ebdfc666c3d48245e3dd7db3eba62fe8cbbf873bcbde7c42c3d4221adbd4920f9bde3b37c3d949f06bc5db278bd2d9dc53c4ab3273d9e4ef0bb5c161b3d880e92bd7707d8bc35d1303bd53d06bd9af9eb3c8b249ebd14f20dbdda1581bdfbdb443bb5a0ac3d5259303c44cd8ebdeb8f56b920ce94bbb910473d07b1ebbc54493e3d17a698bc68faa8bd462ea03af4fa1abd5361803d2a58e5bb6b6def3cf3c7323ceb6b3a3d0e8a973d68a60bbd3044823d0be990bda26ffdbc16c280bd77242e3bdac88dbb603d6abddc56133cc32544bd9b16e8bcc5e7823c9dbfaabd12c4b1ba2b173fbdf76e7fbdd7c915bd7f8cdabc7e9fca3ce07b85bd69291abdc63d68bd4af8cbbc25bbbb3cd3d7a8bd86a0e1bdb9848cbda77e15bd9469f1bd6c09ae3c7da31a3e79b0d5bd015c273d0f1fdd08e9e06fbccf6e973d01a98bbda3f35b3d688fac3d0bd05bbddfc1a23ca39b893d4aa1a2bcac85273d959cb13c6b8130bc7dba9a3d3cd410bdd8df0e3e243c8cbdb496a53d049f673c519a66bd0c743e3d214e71bb05538d3ca2aeb8bc18ed783db674e1bcf553413dbe43693dbce22f3b5ab797bdbe058dbd0a2c023de57300bdfd1fc63be6599dbd72605c3d991e023d54f10cbd4b41cdbcab0fd5b986905a3dca87f6bc3677a3bc33c8363d74d9393d439ef33bdf32093b9c97b93c0fc16cbcd37b053d6dbc213dd503e4bcea73933bc13cf9bb7c53073ddcc5de3c4ca8e0bdcf76dabc618b1a3d2bf41b3cfc7653bdd0b222bc39241ebd35c293bda8ae9a3dd27678bdf1ac59bd4655a5bd2f377a3d725390bce8ab92bc7c8abe3d234c7e3cfed992bde86fdd3cdb8b2e3d98ec553c78c62c3d0fed1dbb1e94ecbcff0f0c3bea3699bc283118bd99a4923d2dca59bd635f72bc4eee20bd056a753ddc99a13df43688bd94ca0f3d5e2187bcfa2d10bb1791d13cfe17a9bc35d3ed3bd2de95b276347cbcec6fb43dbc2a6a3def436ebd5f6544bd0a89fcbccf909d3cb7f6e2bc748cd83c8a4968bbe3bbe73defe19c3dd8f180bcac6f923d6cea8f3d118ec43c5f04113d7d2da2bbd7418fbca2a97fbd0f7cc4bd1dc00c3d190f823dc8b850bb601d72bdafcd01bcd207853d7cdafb3d60b5ab3c072b9a3d2487c0bc5d08fb3c5f7189bcd95ebebcbc931e3b47ac42bdf0ba8a3d996887bd07b4d93c85b73dbdcd78fd3c642e593cb4c8d6bb9288733cd114cbbd6b698bbcc0b592bcb16760bd04d83bbc5eab973d720fbcbc990c383d51dcc53c209bfdbbc6bfdd3c86470dbd84eb30bd250e15bdf630adbd0b34953cc588013d893a4abda4aecd3c74d8eebc');
INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\xc7dd38a6fa706521d0ef9a8226a541f5aadbf4951b8250e38fc033c2c5d30d72', '\x968e08bda2e9603de41fda3df8b7033ed210c23af41eb23a5018253d1974ccbdc06311bd1147443c314b44bce801b6bd5f09433dea86ca3ce5c1693c111fd5bba407973cf196a5bd7f0d00bd79072e3da44df9bd1ae5863dfb0990bd3226233ddf55b53c33339b3cd4cd29bb1757853da58829bdc902723d284245bd2a999b3d5080a6bc932534bde1b94dbdbab0783c6246663cfefd63bd73e9b7bd3d5ed63c401933bdc950bbbcfd14963cd81209bdfc84aebcba49adbc7b2166bceca3bd3c2427a63d8ed5ab3b45b118bac24f143d2a18033cd9368a3cdc5b5dbdeb4f833db12c8ebdc3db1dbce84b823d1cacbbbc75011dbd2591103d28aac7bd3472293d239d073ef02d18bdb4d8abbdae7f013d1583943d25ea09bd87dbbbbdac12b43d8a8f74bb2f49a0bcf980d7bcb34be23c6dc98abce0fe7cbd2f4a5bbc7cffe6bac365603dcc2eb5bdc3748a3dc6bccbbc5d4c65bd2780ae3cceb39a3d12bcee3d6e71e93c127f0abd116336bdec4803bc1da664bde4095ebc2fcad1bcfdb6e03d9d94913d492b55bc240da8bcdb13963dd8c7d23cee2749bd37a0043c6d0f2d3d4865b03d48a1493d92b9b0ba1aff1cbdb47d36bdb3ac49bd17cf71bd93f65a3db33573bcff6481bd2446433d2588e7bd41dc51bccbcc573cda1e36bd698eeebc620f95bcb2fecebb440aa2bcd48daf3d15e78a3d0834193d62c4883db20b4a8ab4fda93de93495bd89589dbb9c367b3d2e5a293d7c84ab3bbded653b197887bd32fc2ebd9e64cab99b0258bbe18f8d3b1aa183bd182e883da25c6b3de20754bd3cc849bdbc3643bceb49c2bcb8b79f3d7868fabdd6ee1f3d1fc0d3bcba9c473d8582e33cd1e42fbda024933d816b86bb122b263d54ec833a68a1dc3dd209823cab28813c524972bdfc1d923d16db22bdf5b7173d8cec6f3da9d22d3d70a32d3cfeeae1b883d989bdb6a91fbd61443ebd5d659b3dc4cb813d9cda833d7a7eccbc6e33bebdc4c80dbd2782a8bc2dcdeaba828f673c2b8b5a3dd992cc3cb45c033dd34a773d9cd4083c888bae3c3de7323cf5b6a1b906ff623d18ae863dfab71fbe77d1fb3ceba043bd4a7317bd696a863df1cb7cbd209299bb31528d3dcf80c03c415238bdd148e43b7774bebcc96a093d5e569c3d48641fbdcb4a1ebdebf8063d5dafb1bde12ccc3c48488ebb00169bbcd6b90abdbf66b8bc25088cbc9f30c5bcfd90393c7df2bc3c52c28cbca28db3bc793e893d085918bd85ece03cd01798094c7fd4bced5abdbcd880eebc5861333bdae5d1bdae7e113dde5a88bd613fe73db5d107bde32c273d5f73a1bb0cb9923c93fc953d56dd05bee6037c3d58af273dedefb53cef5ade3dcb461dbc176b063dae4e353c388249bdfc9bdbbc640db8bb731d6abdda9a4e3a34abe1bcf706bbbc1f7e9bbddfeccfbb24960abd65964c3c32816ebc02d08c3df18c03bdbc3db93d8a8be03c9a30abbd99376abceff03ebd316992bddcb278bdb626983d8d5eaebd0c27063dff77493c1a408dbad008923bed69eb3c8d3a81bdee76ab3d54daf33c940f82bdff769d3dd75527bbfdb36bbd617d55bd5d6493bd2c6de2bd9e4e693b98148f3c7cdfbdbd22336f3ccb50033cd4db01bdc6ca4dbd6a246dbde8019bbd9671f6bb079e9a3d31e78ebdc11c93bdedebd2bdeb0dd73cf803b93d6b871dbc4bdf853d071a6a3d6f9f16bbb3ac9f3d62c15bbd1b791fbcb64b25bd351d21bc418063bd0efda0bbf5ba89bccee08bbd8c7c7a3d8c75403dd882523d8cde603d4b5b6cbd7ff7f73cb8a76ebcbfcd97b2dd779b3bf6770dbd6768653d13bd80bdd2caecbc50c71ebdea8b833ce5c086bcbb46283c056655bdc89ee9bcc1df8f3c3cbe72bd86e39b3da6d46e3c275bc83cc73b80bb516916bd28a6b0ba2bbb123d4dc21ebc5201e93a744867bcb5087f3da944c93dcfe5683cd9c35f3bbaaa893ca0c4483c47e1023ec44297bd9378cfbc199c89bc71eb33bd21fa6abd3fd299bc06be653df4347e3cf0957bbd1e851bbdfbfe1a3c41ddc0bcfb2a7fbc678e60bdd1a8483c781d5cbd2675713df4fbdfbb31764abd71bd1c3de31deabb4221d13ce3c1893dae90c43ca8f9b13c8d46103dccc4cbbccd67e1bc07d5903d23d1dabc75d1bbbc44aca2baa205c6bda1b0793d');
INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\xbc1369e519162e299bf4eb6d52571192c150ff0850042ba0ea01e752473a6528', '\x79a21bbd7322053e77c82abd9a33203d4efd9b3d6f507e3d4ac28e3dd3b9453dab6dab3da91e983d3791cabcc5fcc9bd59d64b3dae903d3dc06703bda35ddfbcd5aa51bd3860adbcc85967bdcd6ba0bd1b1b8b3d541930bce8328cbd2477d9bcbe1fc03cf044333dcaf6a0bcb5c323bd442d153de0b473bd51d3183d987e5abda2eb403d2cc0f8bb8cd105be73425abd8f6e97bd114f37bda64355bc90c7c4bcbd7b16bd954c30bde7501cbcf192463c7717f13d4196ec3c8c61073dd40588bc7d27e83c743e093d7facbd3c7368883d54eda3bc8618133b07dc3d3d6a0c443da1969b3ccf4d55bc0a6d6d3c619b423c5e0dac3ded0c11bdb5acb0bd0be7ba3ca28f8dbcad97aabdba6a553cbc0686bb1675b83c2ef84a3d8767463c488b27bd4d78023e0b0ecebbcb870b3da525573d638582bdde5134bd42d0d43d46d9663dd3c7aabc59fb08bed561d1bd7539b63dfdeb713d782ed0ba58648ebc454c993daa4e693ddccd33bdcfd119bdd68bae3d0c1749bd46433e3ce4fff93c3d3810bd56a2973d5bd1e03c2382b83d9308033e9efefc3c5156113e1a6ecdbda0f2283d87f5013db452ce3d32da99bc2ef97b3d5f3c853ccd824c3b17f8adbba25e833b5b785ebcbd90633d8dca64bd82d7ea3c86c4ac3cde154f3c13a9d3bc3e6aedbca0b523bb6235d93c4da33abc41cc89bdc2a47ebd03788f3d2ce742bb14a57c8968d2623d606958bd81a966bd661a4dbce9067bbd1b689f3b756463bdef9508bafbf9e1bd96e87ebcf196a53c0f0e8abc926723bd9c9e03be3325143de22a143dad88d3bc18492b3d5c9587bd9c3ccf3cfef7a5bd31a9973d912f19bdb82b4a3ba6cacfbb9bf7783c58fb9dbc204704bdbac6ae3cd881403c9a85a23dfa5dc7bd76d8a3bdd9c7203d31b79fbcec56abbceb29a1bc5450a2bd5206fdbc49691e3b3f19cebc594d33bdb7af253dbf989fbde50138bd5f557bbccb3e05be1f24773c116eb8bc8f0ea03df62ee5bbea0b2bbd519953bdad51913d8459773cf2681ebcff99473cc9aae33c695a5f3dc7d5313d97ee29bdb7d4913ca2bc3e3c6dadec3cc195b53bd039bfbbab08703dbe748fbd3bcc86bd856d85bdc43d9cbc38f83a3d9eb1073de5ba89bbc87f703d07bc9dbd5a1de8bc316f153d7b3a88bde5803d3d0bd733bcb8649d3cb28a933ce2775fbd3c4d81bcb972c33d0515c6bd5af350bd1f9a98bc3cbef9bb6ccbc3bd944b803c5b1e543d555e78bc22323bbcf12a1a099e840d3cb803233ca8793fbdeadc4a3b7bb0853d54251c3b48d6793c71706bbcb12825bde4c6c23c7d011b3ef503bdbb56ffc43dab0a99bcab8d6ebc237ed73bd0f8833db3a5c03bf1a35ebda7ac3a3db8cfaa3b17a30cbd6e7bd0bcea7570bd9a97c0bb90b1483ccf5ccf3d374be23c6798a9bd6536e5bc453e7f3dc06199bd3cc8fabb7b05653a57e7a53c0ddcbb3d28b53cbd3f87a33d6e899a3cbf39ffbc05f7633c9b158c3dd7bdc9bd7146dc3d2c96b13ad9c3ddbd9db383bc8629e5bb89b7813dc09f88bd6b1db63d8807463dc96099baa70f963b22797dbccbeedcbc5194a33bea29813d549c28bd55e5483dbb740cbd26b2b03cfe1e87bd81e1b73d66351ebdaed21a3d3f0f273bcdad373c5de4113d3d8fc6bc61d9a7bc5f49883d3d882dbd7c235c3db135083ed747793d81b8adbdcb1f803d33e04c3aacaf7f3d5e76153dd14c313cf57e17bda08b113d52a2d8bccb28163c74fe893c1a9773bca2e0c3bc5371dfba9254aa3cf82b7a3dccaf463df609bdbdd507443d199b5fb20ad1ef3b5ea3a53d82e90fbdfe730b3d8d4735bd3bdbca3d52d032bb139cc0bddd5fe53b2d0ddf3c608ba9bcf98e7abcfb288cbc278de9bc31283fbb1933f63be6f77abdcc6e083cc71fe1bb149896bc19320b3b58704ebdf34a62bd165b91bc8a46863cbc4a0d3dffca9ebc7dfc893d2cbe94bd2b18ed3be23d743c16fafbbb4f5a3fbde3dd22bb02e042bccde9cb3b0ff3963c07920e3c2acea93d1c2bf8bc40ad09bdcef48e3c41e599bcf6df8d3cdfa0f43b64c12f3cab27a73ca0926cbd4dccc4bd96a1f8bcd9c9d93c873858bdff81013cbb1e09bd33fa92bd68a048bd888b57bb1f579bbcea3c06bd3f5e7d3d18931e3da8f3873c94ae163dab8b213d');
INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\x58acd7715b7b12bb3879ace94159f7b7fa95c421748c11369e719474709f4185', '\x272a39bbf333023deca144bcf47a4b3d5b81933bb01784bc7d44c3bcb0eb77bc9af0ab3ca61653bcdbefc6bc363ba8bcb35377bd3ae6b43ced67803d01315cbcbc81523c0574debd1ad843bc7cb297bd3f99ef3dc14d11bd49c9b4bb526ec7bc5be3a0bbc0dcca39823fd7bc566d703d0cb9663d36736ebde83646bc57c456bc8ed7573d5d94de3cf07ca83d5be50a3d247a9d3d6bcb1cbbfea3133c0927ecbcffd2df3d7f648dbd721ff33b1953d53df6b4dbbc355fa03bc6f6dcbc6cbb7ebdd735413d7593123ef64ee63c88d5603d7b0d54bd67e316bcb160a43c1c37d43db22857bcba7690bc01b30e3c3635743d51405ebd7665a8bc8d3d96bd34cbca3dc17d753c42ab60bd71dedfbdf531283db06480bdf59fddbd905312bd61f65fbbacf929bdf7dc993c815de9bcc3ed1fbd5258173c97292bbc9400683da95818bd93bb92bb167ceebcd8a2babc4517eb3c497bab3cf645e53c5630203d771daa3d8e3f733d28ee893cec49943c611132bda0fb85bd621b223d266ccebb3d0805bd6284ee3be11d9e3d4ebc34bc2afe123d37a7ffbc28ac87bc01b3f8bbac4aae3cd23beabcb77a26bddd3afbba86158c3db3e53ebda3409cbbb9c646bb35e2c9bcd845073e577a09bdcbeda73cf4dcff3d888730bdbb8a043de488de3d8800053d55dc8e3d8473393df16aba3c2554ebbdcd43a0bd02a9f3bbc49a9c3d57ddbb8948377fbd1c81fcbc1ab3aabc12c0033c7f811c3d117422bd3547c3bd9c32263dc2e4c1bba650303dd2b1a0bd86d9bbbb739325bde16d12bd62e55dbc0069b73d2549af3dfe9bc53dc4daa7bc99517abcc9cedf3c87058abd2b41f6bc424f44bc8e7b9a3a704036bdfab81ebc47bb3cbdca16c53d28d7033d5e1a9f3d3bac7abd50f88dbd40d39a3d1fce663d3d2a883da0b21f3d535488bc1b53b9bb2c4680bdb35274bddfe7943a6e78c5bc0b6f30bc5955f43bb97c0d3b7ee2bb3c196d18bddf037a3d40ec1f3e5cc22abdcd68fabc36aa963c998dfabcc590dcbc95abd03cf05acf3b467a98bb4b5c61bdac0d3c3d8f30f43cdf5df23b82c2aabbcbfa04bd075bd8bc9e38f83c57110d3dad6f80bd6133c13dc2c3143d4b5082bd49e503bdb218053d25e0973c11dc98bbc2440bbc04c2583d278e8ebb14ccbf3cfd1a473db19fb03df47eaebcd5e8e23c1563203cc710873c209fc4bca287b53cf1a0383d086206bdcc2c06bd85a1a8bd7f8dccbc6b9c983dd87cb53d9a8e5abd8799830937353e3df7d1a9bd313dacbd5b52e1bc99d61cbbde81613cf778e4bc0decd73d37bba73d6e9bdc3d3b07ce3cd5d9313d1f56223db9031cbd6c4fb6b9dee885bd5d91c93d8c56993b286842bb650baa3d9f96393c6f7da5bc4266d4bc4e39adbd9cdccc3d47cf7b3d5dc1ce3c4b7aaebcae7eddbd79f413bc0f76fbbca3de97bd7c81ecbd25129c3d58b57fbdb8d9a43c47928cbbffb9a4bce4ff3f3d309b713de0fd853c9ef095bceb6c25bd74d8b43be66e9cbd6ac1db3d91fa8b3c6dd7bfbddda1b6bd455c22bd1e5ebf3baf4052bddfe9223d7b0e0dbd57aaf73a7d4a103c5037443c9fc3fdbc13bacc3c530aa4bc28aaa23d6335c4bc065cc1bd4bcf1f3d14ef67bd8a2824bd6d53a63c6db2dc3b988416bdc26297bc9ac2143d406f44bd66e74fbd7f06bfbc1fa9cebd52707a3de6b83c3da726ffbcddd18ebd6e7a23bd6941bcbda588eebceb7cccbc8188d8bcf3aae8bc13810c3c42089c3dfb52f4bcc830bb3b0c74973dd71fe03957d9843dfead263c214ab83d774a42bd88e378b23c45193c79b428bdb475a83cffb5c0bbb42d8d3c6de289bd91abbd3bec6e5dbc2abb6b3dcef7fb3d4c2ae53d165ecbbbbc9e2abb1257fdbc9bf183bc791fffbb82006ebcb2deac3b73d395bca0f308bdf5dca23bcdc61bbc487cfa3cfe58c9bc3e292dbd719f81bc88f4c1bc9984b5bcd98fa83d4061913dff62673d41de703d53b4963b44daa3bcefcbebbd82fb2abc4d6eaebd5a0c31bb770735bd4e69cb3d42e1613dfb049ebd732c4fbdf1a962bd013234bc26d9a33cf0fd0fbcc284103d1c14f9bc1723b0bd642aa13c98a0f8bb284a72bccd21cbbdfa41363d1715733d07d9393d423021bd4877863d370694bbb9b9aebcded51a3dfbff12bd1e484c3c');
INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\xce189597630f1f49df21ff786e3c9ff1cd669b95776a11b7e9d9474f4ed107e7', '\x87435fbd5bdb953d3888fc3c7166a3bc815c743c1f1dce3cc90c973dfa2dab3de23fa23d2aea9e3c13d39f3d0b2e423bee099dbd9400413cf0f1ebbbd75347bd1ed7823c0edfd83dec0005bc4f34b5bc7078893ca0553f3d2815f1bc60588d3cfd9dcf3d0a4670bdda8997bdbf79cdbcdf127d3cec0404bcaf9c8fbded21bf3b4f8d05be6c53a13ddaa65e3cfcbe12bd34ce46bdf0aca53dcbbf95bdfa5c52bc8e98433d98c06abd9b36c4bd2c1c453d85df06bd7e4fe83c034d5cbcce21efbcae67683d7671023e725b743da7c8293c9fdf85bd46b5033c5368d6bc90945fbbc40a9e3ca8e78c3ccdb007bd101311bee8c7f3bc9294a4bbb44635bd29c1063d80bd8b3d00a01dbd6adbed3c672bc43b96bcc9bd1aacb1bd0fe606bd675e823ba44c513b3cd2203d13b10abc2daf4d3c57ca473d8cca93bc7f49103d72a2cfbc8de2883dfbb90f3d48af09bd926adc3c07029e3d1ebf3fbd3cb4913d685e65bda253b63ddd8297bc1fac84bcb1798abcef3cf8ba102a9bbc378681bc80f61e3cb430d4bbda63323d0ef038bc735f353d252c22bb9efbdfbc5b39babc1dc014bc1c4f95bc055c59bd97f3aebbc772d73c6bf7db3c089187bda1611bbdf2638f3bcb8fad3c074512be47fca6bcc7a9053e9f38aabc1ff043bd1f3108b96e33cfbdc0ed9d3cdd3045bd27d46cbc247932bd1c1cbebd51e991bd41d1913d56329a89fb34c5bd3154a8bcec1e833dffeb46bd1fc8a4bb3d988d3d7aa22cbd0264f63cf8cd09bcbca5c03aa3f832bd9c262ebd2b7f21bd8f4f913d9f76693ca4f8b0bce2c546bde2d130bca42f003e4c08cfbc46f58e3b5347c23c807ecb3c927c2c3cb11dccbc869280bdb1b590baa35a73bde35e3bbce56b173d03ed023c49203e3d1ea3c13cf95511bd8a416fbd4e77a63d438a733c660890bd8fb6d33c4d36fdbc39e10a3dc324633d3444a3bc0cbda9bdd4efd7bc552eadbcb543fe3b66c676bcc7f2783c860a753d6225b7bdff65973c9b477fbdb948a33caeb9013bcc4e3b3d55813a3d48d731bd3e1400bd791d0b3d31fc043d9851593c13561b3d56e7153dbf24eebda6392abc8126b43ce47bf6bc13d64f3d951ed33c80cba0bd7349143c0af189bbeec29fbd79071ebd97e77cbdf0912cb95f4d5d3d90fd153d74035fbd727f21bda41301be75f19f3bb62cb6bc75c94dbc71b608bd6c699ebca8b29a3ce8117f3c9d7800be8579c1bae6e0513dd3d867bc5c6d8e3d9280fb3cfd6cd408cd45acbca9f4613d85bd973c74f3cd3de4989dbb9b372e3d563980bca6361fbd728fadbdb972a43d5e46c4bde1d2e13c936d57bdbf65353c3deebe3c15b1aa3b6b1c4ebd80438dbd1c4f393d526ff83caf739abde279bb3d2d5d8b3d11e9043dfd340dbde30eca3ae1003fbd9af03f3da42097bcd16c89bb6a5c1cbd0187273c485298389b37493a195f0fbc583a15bd4e92203efa89f23c6a1f0ebbf39c123d53d7bfb9775b88bd36c01a3ceccac53b45f00d3d8e916d3c06400e3d9c2bc2bdc638933d10069e3b8b519f3d8bee4ebcc7f2b6bc6eaea83d56afbabd5223803d580ba13c7ad2933d1419ee3bd960033cd810c73cb211973c88c1a23c8fdc63bdae6b10bd5f4effbc403b083d536937bd8d79b63df9424cbdff5827bd44e385bb0aee253dfda89fbd95ca92bdb7107abd2a22903dad681fbdf024f13c0154663ae0b795bd4142cfbc67660d39e5ebd9bcd93b60bc129081bd9b1605bda584583d97f813bd0502d43d91460fbeb99fc33ca834e63c2308bb3cbb3193bd795fa7b23963a1bbbafb9d3c3a9896bb58518c3dc010e43b9982a9bda575fa3c11face3df69b8ebcbcad833d8d54cc3d5a10ccbc0bf0cdbcb586243dd2f13d3dadf7b23dcc917fbd1e45ae3dc7e558bd02ec953d3497553b390cc43d90af2e3c2322633da6825e3ba3cf5b3d2229353b09f69c3d66e39e3d285610bc6845a93c9d0c8e3df56d0abb659153bc5991b6bd843a0c3c813363bda522cdbc4066983cc33716b8500e63bc4d20dabd7093ba3b7d12123cca4c763d8cc1033d3dcb3cbd17657abd7c4578bd6caca3bc7ef5463d1ee64d3c2ccc1f3d94a94f3ce3385bbc1eb60abc43b0f4bca910083d9e70d23c0782013d14f8913d0e04fdbd7b45f23cbbd9b9b9');
INSERT INTO public.theme_vectors VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', '\x2d8bad32afd9e499213844fc8c0b08e7afa52c1e62ace513454f95f7f3e54af1', '\x1d3beb3d983b053d62c7a63cc3aa28bdd5d2383ce661383d74e0ec3da294573c2d5d6e3da249db3cadd5c93c9d8ead3d664fa73c296b343df312463d1bbb903be1069e3dee4fab3c643fab3c5b0c3abd0b16963de7ad94bb1e68e93c1f646bbc87639dbdf40a923dcf9297bd9d24db3ca4f59d3ce791f43b20de3bbda7a04f3d7e80babccc05883b4fea08bc9fd2483de4a7cebc3f8785bd85a7ad3d20d2b43c5264603a397f2abd1ee9c93cfb1ec1bcb9d84fbb77fa423c72d8833d372d3c3ca612d33df3b092bdaf2cbb3d3170093d00ad3b3df1faf0bc71523cbde2551c3d408a4bbd92cee3bbace23d3d3bfd013bf6b1f03db01d69bd4dfc00bde27c703de927f2bb3d64a0bd502918bd21ec283d99a2aa3c74daa33ccd390d3d458fd73cf86a2dbdc98c2abd3091753c6f27d73c8e85253de9130d3dd3f8a43cc7881ebe28434dbd37f201bd48d1de3c88dd013c8943263defaf67bcf15b51bc522e0a3d270d503db96c4e3d6124b7bd366e32bd4b8aecbce8c1873c7383c3bd25c63c3da72e3fbdd58f14bdd59f7bbd67e38d3d37ea353d74d48d3d6c2c033d557e8b3c9a2e273df1bcfdbbb71624bda993263d2d3999bc919b17bc3280943c75073cbdc16f403daf12813d20d698bdd2e6e43c980cb6bc062f7abc56f6623d9a4984bcf13476bd7fd47b3cfce80fbc7334553d91ca24bd7885aebd0ab1853c1702058a50898dbd7211f5bca419693d89d444bd71c84e3d6f8d133d032417bca382f03ccc2823bd49715c3dd2bcc03d29a68cbde8e6573d548c82bdd1b2f23c216154bc3079e0bcfa56973cfc5b2abd430610bdf4db5d3c455a283d4016d7bc7fa8273ddae6123da2e84a3c2673593c7888dcbc84ebbe3dc1a0583d82abcbbd4a79353de5963d3d35e0ae3c2be4733c81903aba0716f4bc9b78c13c232612bd07537ebdfa75babc2dc0a9bde0fbd3bd279369bdd24bd53d2832a23d9b208b3d650799bc4d0ad3bdea1c5f3db9e07fbc28d7b53c0173e9bc716d5a3c6d6a54bd2b063dbd214cc43abade643c510713bd4564cd3caf921b3d94f4ef3db02daebc45e3b0bdaea989bd8b29cfbd110992bba1ea0b3d2a5f843c7b02713dddd3d33d9361323d0c3fd0bb77950f3e5a662bbd89a412bdf8f9a8bddb5e813d50b2afbd00db2dbdd5a6a63c8a85b2bc3b3387bdfb793b3d0c4bd3bb398c9cbd0643e53c5eed68bceb9b2cbd8f4a87ba743e5dbd344d413d785a033d7f861f3cdba2b4bd8fd64e0908300f3d0c9e4bbde930153dc5d6a2bdfad885bdd934313d9ac403bd9362e7bd99b23dbd71bc9e3c75dc2dbe561c493ddf426fbae8888f3d581a4b3c7f8752bd945b4f3d0ea80ebc73da92bd2d6f833d41bb49bd8654933c2657f53c9503133e509224bd4d6c203b49344b3d2fe61b3da4e106bef948a03cf09dd5bdc64c59bde18cdabded239bbd3e3526bd504c2fbd712060bb82b9b6bdf2f95dbcca68323c4d88763d9092d3bcb8ed083d6f4c0a3d1444603b573d583c0afec1ba5afdcd3cc564f1bc08b7fa3ac53c0bbccb9866bd2740d8bcc79b283d95a7843b98b2963c5c3ae73b819b233d3a42e3bcbc66acbcff7666bbd386cc3cf2579bbddaf5ab3dda4129bd951aa8bdaef42dbd5ab6c53caf50963cea8384bc80209ebce72a923d4e1b8ebc2ce84b3c3c1354bdf638a13d140f023e749987bd8cb1553c5805ccbd44fa67bb5cffec3b44da17bb28990bbc16b6563b8ee52cbd427da9baef1756bd789adfbcbffba93b90ea9ebcecb3873d36e35dbd50af8a3db9773dbd949788b21bd38abcae5e7d3d6251453db3f750bdd7ba96bcb4a63a3d7a8eff3c2ea49d3b3d2b6b3c681dbfbb39b4cb3cdba94dbdc977f0bc84b1613db1914b3c3348b63a654d8a3dc68e4abdec7b51bddc7b083d2dba2ebda894f9bc13d3093cda199c3d12013d3c08bf35bdd55c143d3b03dd3c21ad083dbfb6b9bc4470b23c9cc1ae3943a7a13c67c7d1bbbf71963d73b800bd597cb9bc3e3fee3c91989e3dc06c3fbdb06834bd4ea1e83af72bf7bbf6bb95bc4ffa16bd3dda8a3df56bd13ccd47fb3cdb61a4bd03851dbd8f5d9bbd61c4b8bd2fc4abbb6f2b183d341de13db338babbb43753bd064e34bdf28d2dbd2f76193d91843eb91597e43d4bfc78bd3662383d');

INSERT INTO public.theme_versions VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', 1, 'timezone = "Europe/London"
fallback = "Please ask at the desk."
counterexamples = ["tell me a joke", "what is the weather like", "who won the match"]

[[tools]]
name = "hours"
description = "Gives the opening hours."
complexity = "simple"
kind = "reply"
reply = "Nine to six."
examples = ["when do you open", "what time do you close", "are you open late", "opening times", "how early can I come"]

[[tools]]
name = "vat"
description = "Adds VAT to a price."
complexity = "simple"
kind = "formula"
formula = "round(price * 1.2, 2)"
reply = "That makes {{ result | number }}."
input_schema = { type = "object", required = ["price"], properties = { price = { type = "number" } } }

[[tools]]
name = "parking"
description = "Says where to park."
complexity = "simple"
kind = "reply"
reply = "Behind the shop."
examples = ["where can I park", "is there a car park", "where do I leave my car", "is parking free", "any space for a van"]

[[rules]]
tool = "vat"
patterns = ["add vat to {price}"]

[[keywords]]
words = ["vat", "price"]
complexity = "simple"

[[tests]]
text = "add vat to 100"
tool = "vat"
arguments = { price = 100 }
', true, '2027-01-04 13:05:56.795466+00', 'key 2b98cdc8-3f40-424a-bd17-2c384e0db137', NULL);

INSERT INTO public.themes VALUES ('81eecae6-da40-4eea-a4d1-3c5f6c274edc', '01a2e0ce-7620-714d-a11e-34d8750f633c', 'shop', 1, 'en', 'sentence-transformers/all-MiniLM-L6-v2');

INSERT INTO public.tickets VALUES ('00000000-0000-0000-0000-000000000000', '\xb273c1b939530ac7c1bfff59df0b151335fd0619c1a86accee76b257bc45e10e', 'setup', NULL, '2027-01-07 13:05:50.705355+00');


ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (tenant_id, id);

ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (tenant_id, id);

ALTER TABLE ONLY public.cache_evictions
    ADD CONSTRAINT cache_evictions_pkey PRIMARY KEY (tenant_id, theme_id, request);

ALTER TABLE ONLY public.conversation_turns
    ADD CONSTRAINT conversation_turns_pkey PRIMARY KEY (tenant_id, thread, at, request_id);

ALTER TABLE ONLY public.dismissals
    ADD CONSTRAINT dismissals_pkey PRIMARY KEY (tenant_id, theme_id, suggestion);

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (tenant_id, theme_id, document_id);

ALTER TABLE ONLY public.editions
    ADD CONSTRAINT editions_pkey PRIMARY KEY (id, tenant_id);

ALTER TABLE ONLY public.editions
    ADD CONSTRAINT editions_theme_id_document_id_role_tenant_id_key UNIQUE (theme_id, document_id, role, tenant_id);

ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT feedback_pkey PRIMARY KEY (tenant_id, request_id);

ALTER TABLE ONLY public.identity_providers
    ADD CONSTRAINT identity_providers_pkey PRIMARY KEY (tenant_id);

ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (singleton);

ALTER TABLE ONLY public.latency_totals
    ADD CONSTRAINT latency_totals_pkey PRIMARY KEY (tenant_id, hour, theme, bucket);

ALTER TABLE ONLY public.lent_connections
    ADD CONSTRAINT lent_connections_pkey PRIMARY KEY (tenant_id, name);

ALTER TABLE ONLY public.libraries
    ADD CONSTRAINT libraries_pkey PRIMARY KEY (tenant_id, theme_id);

ALTER TABLE ONLY public.log_settings
    ADD CONSTRAINT log_settings_pkey PRIMARY KEY (tenant_id);

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_email_tenant_id_key UNIQUE (email, tenant_id);

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (tenant_id, id);

ALTER TABLE ONLY public.model_totals
    ADD CONSTRAINT model_totals_pkey PRIMARY KEY (tenant_id, hour, theme, classifier, provider, model);

ALTER TABLE ONLY public.identity_providers
    ADD CONSTRAINT one_tenant_an_audience UNIQUE (issuer, audience);

ALTER TABLE ONLY public.passages
    ADD CONSTRAINT passages_pkey PRIMARY KEY (tenant_id, edition_id, "position");

ALTER TABLE ONLY public.providers
    ADD CONSTRAINT providers_pkey PRIMARY KEY (tenant_id, name);

ALTER TABLE ONLY public.removals
    ADD CONSTRAINT removals_pkey PRIMARY KEY (tenant_id, theme_id, revision);

ALTER TABLE ONLY public.request_kinds
    ADD CONSTRAINT request_kinds_pkey PRIMARY KEY (tenant_id, kind);

ALTER TABLE ONLY public.request_totals
    ADD CONSTRAINT request_totals_pkey PRIMARY KEY (tenant_id, hour, theme, stage, status);

ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (tenant_id, request_id);

ALTER TABLE ONLY public.seaql_migrations
    ADD CONSTRAINT seaql_migrations_pkey PRIMARY KEY (version);

ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (tenant_id, name);

ALTER TABLE ONLY public.sign_in_attempts
    ADD CONSTRAINT sign_in_attempts_pkey PRIMARY KEY (address_hash);

ALTER TABLE ONLY public.spending
    ADD CONSTRAINT spending_pkey PRIMARY KEY (tenant_id, day);

ALTER TABLE ONLY public.tenant_limits
    ADD CONSTRAINT tenant_limits_pkey PRIMARY KEY (tenant_id);

ALTER TABLE ONLY public.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.theme_drafts
    ADD CONSTRAINT theme_drafts_pkey PRIMARY KEY (tenant_id, theme_id);

ALTER TABLE ONLY public.theme_trainings
    ADD CONSTRAINT theme_trainings_pkey PRIMARY KEY (tenant_id, theme_id, lesson);

ALTER TABLE ONLY public.theme_vectors
    ADD CONSTRAINT theme_vectors_pkey PRIMARY KEY (tenant_id, theme_id, phrase);

ALTER TABLE ONLY public.theme_versions
    ADD CONSTRAINT theme_versions_pkey PRIMARY KEY (tenant_id, theme_id, version);

ALTER TABLE ONLY public.themes
    ADD CONSTRAINT themes_pkey PRIMARY KEY (tenant_id, id);

ALTER TABLE ONLY public.themes
    ADD CONSTRAINT themes_tenant_id_name_key UNIQUE (tenant_id, name);

ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_pkey PRIMARY KEY (tenant_id, hash);

ALTER TABLE ONLY public.writes
    ADD CONSTRAINT writes_pkey PRIMARY KEY (tenant_id, id);

CREATE INDEX audit_log_real_tenant_id_idx ON public.audit_log USING btree (real_tenant_id);

CREATE INDEX editions_published ON public.editions USING btree (tenant_id, theme_id, revision, id) WHERE (revision IS NOT NULL);

CREATE INDEX editions_to_do ON public.editions USING btree (tenant_id, role DESC, due_at) WHERE (stage <> 'done'::text);

CREATE INDEX passages_to_embed ON public.passages USING btree (tenant_id, edition_id, "position") WHERE (vector IS NULL);

CREATE INDEX requests_by_conversation ON public.requests USING btree (tenant_id, conversation, request_id) WHERE (conversation IS NOT NULL);

CREATE INDEX requests_by_kind ON public.requests USING btree (tenant_id, kind, request_id);

CREATE INDEX requests_by_user ON public.requests USING btree (tenant_id, "user", request_id) WHERE ("user" IS NOT NULL);

CREATE INDEX sign_in_attempts_since_idx ON public.sign_in_attempts USING btree (since);

CREATE INDEX writes_tenant_id_request_id_idx ON public.writes USING btree (tenant_id, request_id);

CREATE INDEX writes_tenant_id_thread_at_idx ON public.writes USING btree (tenant_id, thread, at) WHERE (thread IS NOT NULL);

CREATE TRIGGER delete_requests AFTER DELETE ON public.tenants FOR EACH ROW EXECUTE FUNCTION public.delete_requests_of_tenant();

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_real_tenant_id_fkey FOREIGN KEY (real_tenant_id) REFERENCES public.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.cache_evictions
    ADD CONSTRAINT cache_evictions_tenant_id_theme_id_fkey FOREIGN KEY (tenant_id, theme_id) REFERENCES public.themes(tenant_id, id) ON DELETE CASCADE;

ALTER TABLE ONLY public.conversation_turns
    ADD CONSTRAINT conversation_turns_tenant_id_theme_id_fkey FOREIGN KEY (tenant_id, theme_id) REFERENCES public.themes(tenant_id, id) ON DELETE CASCADE;

ALTER TABLE ONLY public.dismissals
    ADD CONSTRAINT dismissals_tenant_id_theme_id_fkey FOREIGN KEY (tenant_id, theme_id) REFERENCES public.themes(tenant_id, id) ON DELETE CASCADE;

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_tenant_id_theme_id_fkey FOREIGN KEY (tenant_id, theme_id) REFERENCES public.libraries(tenant_id, theme_id) ON DELETE CASCADE;

ALTER TABLE ONLY public.editions
    ADD CONSTRAINT editions_tenant_id_theme_id_document_id_fkey FOREIGN KEY (tenant_id, theme_id, document_id) REFERENCES public.documents(tenant_id, theme_id, document_id) ON DELETE CASCADE;

ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT feedback_tenant_id_request_id_fkey FOREIGN KEY (tenant_id, request_id) REFERENCES public.requests(tenant_id, request_id) ON DELETE CASCADE;

ALTER TABLE ONLY public.identity_providers
    ADD CONSTRAINT identity_providers_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.latency_totals
    ADD CONSTRAINT latency_totals_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.lent_connections
    ADD CONSTRAINT lent_connections_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.libraries
    ADD CONSTRAINT libraries_tenant_id_theme_id_fkey FOREIGN KEY (tenant_id, theme_id) REFERENCES public.themes(tenant_id, id) ON DELETE CASCADE;

ALTER TABLE ONLY public.log_settings
    ADD CONSTRAINT log_settings_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_real_tenant_id_fkey FOREIGN KEY (real_tenant_id) REFERENCES public.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.model_totals
    ADD CONSTRAINT model_totals_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.passages
    ADD CONSTRAINT passages_edition_id_tenant_id_fkey FOREIGN KEY (edition_id, tenant_id) REFERENCES public.editions(id, tenant_id) ON DELETE CASCADE;

ALTER TABLE ONLY public.providers
    ADD CONSTRAINT providers_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.removals
    ADD CONSTRAINT removals_tenant_id_theme_id_fkey FOREIGN KEY (tenant_id, theme_id) REFERENCES public.libraries(tenant_id, theme_id) ON DELETE CASCADE;

ALTER TABLE ONLY public.request_kinds
    ADD CONSTRAINT request_kinds_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.request_totals
    ADD CONSTRAINT request_totals_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.spending
    ADD CONSTRAINT spending_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.tenant_limits
    ADD CONSTRAINT tenant_limits_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.theme_drafts
    ADD CONSTRAINT theme_drafts_tenant_id_theme_id_fkey FOREIGN KEY (tenant_id, theme_id) REFERENCES public.themes(tenant_id, id) ON DELETE CASCADE;

ALTER TABLE ONLY public.theme_trainings
    ADD CONSTRAINT theme_trainings_tenant_id_theme_id_fkey FOREIGN KEY (tenant_id, theme_id) REFERENCES public.themes(tenant_id, id) ON DELETE CASCADE;

ALTER TABLE ONLY public.theme_vectors
    ADD CONSTRAINT theme_vectors_tenant_id_theme_id_fkey FOREIGN KEY (tenant_id, theme_id) REFERENCES public.themes(tenant_id, id) ON DELETE CASCADE;

ALTER TABLE ONLY public.theme_versions
    ADD CONSTRAINT theme_versions_tenant_id_theme_id_fkey FOREIGN KEY (tenant_id, theme_id) REFERENCES public.themes(tenant_id, id) ON DELETE CASCADE;

ALTER TABLE ONLY public.themes
    ADD CONSTRAINT themes_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES public.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_tenant_id_member_id_fkey FOREIGN KEY (tenant_id, member_id) REFERENCES public.members(tenant_id, id) ON DELETE CASCADE;

ALTER TABLE ONLY public.writes
    ADD CONSTRAINT writes_tenant_id_theme_id_fkey FOREIGN KEY (tenant_id, theme_id) REFERENCES public.themes(tenant_id, id) ON DELETE CASCADE;

ALTER TABLE public.api_keys ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.audit_log ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.cache_evictions ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.conversation_turns ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.dismissals ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.documents ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.editions ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.feedback ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.identity_providers ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.latency_totals ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.lent_connections ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.libraries ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.log_settings ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.members ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.model_totals ENABLE ROW LEVEL SECURITY;
CREATE POLICY own_rows ON public.api_keys USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.audit_log USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.cache_evictions USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.conversation_turns USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.dismissals USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.documents USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.editions USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.feedback USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.identity_providers USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.latency_totals USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.lent_connections USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.libraries USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.log_settings USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.members USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.model_totals USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.passages USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.providers USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.removals USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.request_kinds USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.request_totals USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.requests USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.secrets USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.spending USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.tenant_limits USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.tenants USING ((id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.theme_drafts USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.theme_trainings USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.theme_vectors USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.theme_versions USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.themes USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.tickets USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

CREATE POLICY own_rows ON public.writes USING ((tenant_id = (NULLIF(current_setting('turnout.tenant'::text, true), ''::text))::uuid));

ALTER TABLE public.passages ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.providers ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.removals ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.request_kinds ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.request_totals ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.requests ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.secrets ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.spending ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.tenant_limits ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.tenants ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.theme_drafts ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.theme_trainings ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.theme_vectors ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.theme_versions ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.themes ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.tickets ENABLE ROW LEVEL SECURITY;
ALTER TABLE public.writes ENABLE ROW LEVEL SECURITY;

