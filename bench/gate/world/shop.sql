CREATE TABLE accounts (id integer PRIMARY KEY, owner text NOT NULL, balance integer NOT NULL, frozen boolean NOT NULL);
CREATE TABLE ledger (reference uuid PRIMARY KEY, payer integer, payee integer, cents integer, memo text);
CREATE TABLE products (sku text PRIMARY KEY, supplier integer NOT NULL, stock integer NOT NULL, cost integer NOT NULL);
CREATE TABLE purchases (batch uuid, sku text REFERENCES products, quantity integer);

INSERT INTO accounts SELECT n, 'Owner ' || n, 20000 + n * 7919 % 180000, n % 40 = 0 FROM generate_series(1, 200) n;
INSERT INTO products SELECT 'SKU-' || n, n % 30, n * 37 % 101, n * 613 % 2400 FROM generate_series(1, 300) n;
