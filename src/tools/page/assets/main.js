// Plays the runs embedded in the page.
/* global Player, Views, byId, recordedSource */
"use strict";

new Player(recordedSource(byId("runs").textContent), new Views()).open();
