/** The imaginary plant shop whose agents these are. Its orders are numbered from here. */
export const FIRST_ORDER = 10_000;
export const ORDERS = 900;
/** The last orders went with a new carrier, whose feed is down: the failure spike. */
export const NEW_CARRIER_ORDERS = 100;

export const PRODUCTS = [
  "Monstera",
  "Snake plant",
  "Fiddle-leaf fig",
  "Peace lily",
  "Olive tree",
  "Lavender",
  "Terracotta pot",
  "Ceramic pot",
  "Watering can",
  "Potting compost",
  "Pruning shears",
  "Grow light",
];

export const DISCOUNT_CODES = ["SPRING10", "WELCOME15", "FERNS20"];

/** Its three functions stand for outside services, and fail as those do: now and then, or for certain requests. */
const SEED = `
CREATE TABLE products AS
  SELECT 'FW-' || (100 + n) AS sku, name, (n * 29 % 40)::int AS in_stock
  FROM unnest(ARRAY['${PRODUCTS.join("', '")}']) WITH ORDINALITY AS given(name, n);

CREATE TABLE orders AS
  SELECT ${FIRST_ORDER} + n AS id, 'customer' || n || '@example.com' AS email, 12 + n * 37 % 140 AS total,
    (ARRAY['packed', 'shipped', 'shipped', 'delivered'])[1 + n % 4] AS status,
    CASE WHEN n >= ${ORDERS - NEW_CARRIER_ORDERS} THEN 'Northpost' ELSE 'Swiftline' END AS carrier,
    (ARRAY['web', 'app', 'phone'])[1 + n % 3] AS channel
  FROM generate_series(0, ${ORDERS - 1}) AS n;
ALTER TABLE orders ADD PRIMARY KEY (id);

CREATE TABLE discounts AS
  SELECT code, right(code, 2)::int AS percent FROM unnest(ARRAY['${DISCOUNT_CODES.join("', '")}']) AS code;

CREATE FUNCTION carrier_feed(carrier text, order_id int) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  IF carrier = 'Northpost' THEN
    RAISE 'the Northpost tracking feed refused the request for parcel %', order_id USING ERRCODE = '08004';
  END IF;
  RETURN (ARRAY['At the depot', 'On its way', 'Out for delivery'])[1 + order_id % 3];
END $$;

CREATE FUNCTION warehouse_count(wanted text) RETURNS int LANGUAGE plpgsql AS $$
BEGIN
  IF random() < 0.15 THEN RAISE 'the warehouse system is busy' USING ERRCODE = '53000'; END IF;
  RETURN (SELECT in_stock FROM products WHERE sku = wanted);
END $$;

CREATE FUNCTION courier_rate(zone text, kilos float) RETURNS float LANGUAGE plpgsql AS $$
BEGIN
  IF zone = 'islands' THEN RAISE 'the courier gave no rate for the islands' USING ERRCODE = '58000'; END IF;
  RETURN CASE zone WHEN 'city' THEN 3 ELSE 5 END + ceil(kilos);
END $$;`;

export const CONNECTIONS = {
  shop_db: { type: "sql", embedded: true, seed: SEED, read_only: true },
  shop_mail: { type: "email", transport: "outbox", from: "Fernway Plants <help@fernway.example>" },
};

export const AGENTS = {
  support: { description: "Sample data. Answers a plant shop's customers about their orders." },
  sales: { description: "Sample data. Helps the shop's visitors to choose and buy." },
  back_office: { description: "Sample data. Runs the shop's reports and stock checks." },
};

export type AgentName = keyof typeof AGENTS;
