// The map on a player's phone.
import { defineMap } from "./board/element.js";
import { HandControl } from "./hands/control.js";
import { seatHand } from "./hands/seat-hand.js";

class SeatControl extends HandControl {
  hand = (this.tool = seatHand(this.board));
}

defineMap(SeatControl);
