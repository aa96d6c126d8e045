package java.util.concurrent;

/** Changes nothing. It lets the models name a class that JDK 17 lacks. */
final class Future$State_Patch {}
