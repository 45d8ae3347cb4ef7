// The button panel: one wedge a seat, bolted into a ring round a hub with the host button. Millimetres.
// Print a wedge for each seat and one hub:  openscad -D 'part="wedge"' -D seats=8 -o wedge.stl panel.scad

part = "table"; // [table, wedge, hub]
seats = 6; // [6, 8]

inner = 95;  // from the middle to the flat of the hub
outer = 215;
height = 56;  // clears an arcade button with its switch
wall = 3;
button_hole = 28.4;
button_gap = 46;
shield = [112, 74, 62];
$fn = 48;

half = tan(180 / seats);
buttons_at = outer - 42;

// Seen from the seat, which is towards -y.
module plan() polygon([[-inner * half, -inner], [inner * half, -inner], [outer * half, -outer], [-outer * half, -outer]]);

module tray() difference() {
  linear_extrude(height) children();
  translate([0, 0, -1]) linear_extrude(height - wall + 1) offset(-wall) children();
}

// A way for wires and two M4 bolts, through a wall that lies along y.
module joint() rotate([0, 90, 0]) {
  translate([-20, 0]) cylinder(d = 24, h = 4 * wall, center = true);
  for (y = [-26, 26]) translate([-28, y]) cylinder(d = 4.3, h = 4 * wall, center = true);
}

module hand_shield() translate([0, -outer + 4, height]) difference() {
  translate([-shield.x / 2, 0, 0]) rotate([90, 0, 90]) linear_extrude(shield.x)
    polygon([[0, 0], [shield.y, 0], [shield.y, shield.z - 22], [shield.y - 22, shield.z], [0, shield.z]]);
  translate([wall - shield.x / 2, 0, 0]) rotate([90, 0, 90]) linear_extrude(shield.x - 2 * wall) offset(delta = -wall)
    polygon([[-9, -9], [shield.y, -9], [shield.y, shield.z - 22], [shield.y - 22, shield.z], [-9, shield.z]]);
}

module wedge() {
  difference() {
    tray() plan();
    for (side = [-1, 1]) {
      translate([side * button_gap / 2, -buttons_at, height - 10]) cylinder(d = button_hole, h = 20);
      rotate(side * 180 / seats) translate([0, -(inner + outer) / 2 / cos(180 / seats), 0]) joint();
      // Lettered, for those who cannot tell green from red.
      translate([side * button_gap / 2, 10 - outer, height - 0.8]) linear_extrude(1)
        text(side < 0 ? "GREEN" : "RED", size = 7, halign = "center");
    }
    translate([0, -inner, 0]) rotate(90) joint();
    translate([0, -outer, 0]) rotate([90, 0, 0]) cylinder(d = 18, h = 4 * wall, center = true);  // for a lead
  }
  hand_shield();
}

module hub() difference() {
  tray() rotate(180 / seats - 90) circle(r = inner / cos(180 / seats), $fn = seats);
  translate([0, 0, height - 10]) cylinder(d = button_hole, h = 20);
  for (seat = [1:seats]) rotate(seat * 360 / seats) {
    translate([0, -inner, 0]) rotate(90) joint();
    translate([0, -inner + 22, height - 10]) linear_extrude(20) square([36, 4], center = true);  // vents
  }
}

if (part == "wedge") wedge();
if (part == "hub") hub();
if (part == "table") {
  color("burlywood") hub();
  color("gold") translate([0, 0, height]) cylinder(d = 33, h = 8);
  for (seat = [1:seats]) rotate(seat * 360 / seats) {
    color(seat % 2 ? "wheat" : "tan") render() wedge();
    for (side = [-1, 1]) color(side < 0 ? "green" : "red")
      translate([side * button_gap / 2, -buttons_at, height]) cylinder(d = 33, h = 8);
  }
}
