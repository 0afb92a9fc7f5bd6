BEGIN TRANSACTION;
CREATE TABLE mocks (id INTEGER PRIMARY KEY, quiz TEXT NOT NULL, seed TEXT NOT NULL,
       deadline REAL NOT NULL, is_handed_in INTEGER NOT NULL DEFAULT 0);
CREATE TABLE rounds (id INTEGER PRIMARY KEY, mock INTEGER REFERENCES mocks,
       problem TEXT NOT NULL);
INSERT INTO "rounds" VALUES(1,NULL,'{"template":"lda-2d-equal-priors","title":"2D LDA with equal priors","topics":["lda","boundary"],"parts":1,"code":"3JGH-J657"}');
INSERT INTO "rounds" VALUES(2,NULL,'{"template":"lda-2d-equal-priors","title":"2D LDA with equal priors","topics":["lda","boundary"],"parts":1,"code":"CMV7-NYGJ"}');
CREATE TABLE steps (id INTEGER PRIMARY KEY, round INTEGER NOT NULL REFERENCES rounds,
       part INTEGER NOT NULL, action TEXT NOT NULL, step TEXT NOT NULL);
INSERT INTO "steps" VALUES(1,1,0,'try','{"part":0,"action":"try","text":"x2 = 3","mark":{"verdict":"incorrect","feedback":"Not correct. The slope is wrong. The point (0, 3) is on your line, but there δ_A − δ_B = −3, so B wins.","read_as":"x2 = 3","credit":"0","rule":"different","mistakes":[],"first_wrong_line":null,"witness":[0.0,3.0]},"avoided":[],"is_choice":false}');
INSERT INTO "steps" VALUES(2,1,0,'hint','{"part":0,"action":"hint","text":"","mark":null,"avoided":[],"is_choice":false}');
INSERT INTO "steps" VALUES(3,1,0,'reveal','{"part":0,"action":"reveal","text":"","mark":null,"avoided":[],"is_choice":false}');
CREATE INDEX steps_by_round ON steps (round);
COMMIT;
PRAGMA user_version = 2;
